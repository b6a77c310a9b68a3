-- An error in a caller has its line.
local function f() wait(0.1) end
f()
error("no") -- fault: /^no$/
