-- A loop that cannot be paused, whatever catches it.
while true do pcall(table.sort, { 1, 2 }, function()
while true do end end) end -- fault: /cannot be paused/
