-- math.random() gives the same floats wherever it is called.
math.randomseed(1)
local a = math.random()
local function get() return a end
local b = math.random()
math.randomseed(1)
print(a == math.random(nil), b == select(2, pcall(math.random)), get() ~= b, math.type(a))
-- expect: true true true float
