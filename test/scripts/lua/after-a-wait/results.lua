-- Results return through Lua's calls and native ones.
local function three(...)
  wait(0.25)
  return 1, ...
end
local function tail()
  wait(0.25)
  return three(2, 3)
end
print(three(2, 3)) -- expect: 1 2 3
print(pcall(tail)) -- expect: true 1 2 3
-- expect: 11 1.0
print(10 + setmetatable({}, {
  __add = function(a)
    wait(0.25)
    return a + 1
  end,
}), time())
