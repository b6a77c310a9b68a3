-- An empty interval has its line.
wait(0)
local _ = math.random(0) -- fault: /^bad argument.*is empty/
