-- A comparator cannot wait.
table.sort({ 2, 1 }, function(a, b)
wait(1) end) -- fault: /cannot wait inside a callback/
