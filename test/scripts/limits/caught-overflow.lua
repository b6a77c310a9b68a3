-- An overflow that is caught again and again.
local function f() return 1 + f() end while true do pcall(f) end -- fault: /stack overflow/
