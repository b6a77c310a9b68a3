-- A comparator cannot wait.
table.sort({ 2, 1 }, function()
  wait(1) -- fault: /cannot wait inside a callback/
end)
