-- A float and an integer make a float, two integers an integer, and anything else goes the long way.
local half, two, box = 0.5, 2, setmetatable({}, { __sub = function() return "own" end })
print(half + two, two - half, two * half, half * half, 3 - half) -- expect: 2.5 1.5 1.0 0.25 2.5
print(two + two, two - 3, two * two) -- expect: 4 -1 4
print(half + "1", half - box, box - half) -- expect: 1.5 own own
local _ = half * true -- fault: /arithmetic on a boolean/
