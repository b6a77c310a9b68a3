-- Endless nesting is an overflow.
wait(0.1)
local t = setmetatable({}, { __index = function(t, k) return t[k + 1] end }) local _ = t[1] -- fault: /stack overflow/
