-- An empty interval has its line.
wait(0)
local _ = math.random(-1) -- fault: /^bad argument.*is empty/
