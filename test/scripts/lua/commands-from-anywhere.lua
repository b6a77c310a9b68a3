-- A command is given from a coroutine, a metamethod and a deep call.
local function deep(n)
  if n == 0 then
    turn(10)
  else
    deep(n - 1)
    turn(1)
  end
end
coroutine.wrap(function()
  turn(20)
  coroutine.yield()
end)()
local _ = setmetatable({}, { __index = function() turn(30) end }).x
deep(3)
print(self.heading) -- expect: 63.0
