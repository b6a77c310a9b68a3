-- A fraction has its line.
wait(0)
local _ = math.random(1, 2.5) -- fault: /^bad argument #2.*got 2\.5/
