-- A loop that cannot be paused is stopped, whatever catches it.
while true do
  pcall(table.sort, { 1, 2 }, function()
    while true do end -- fault: /cannot be paused/
  end)
end
