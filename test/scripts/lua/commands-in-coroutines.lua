-- Commands inside the script's own coroutines.
local inner = coroutine.wrap(function(a)
  move(100)
  local b = coroutine.yield(a + 1)
  turn(90)
  return b
end)
local outer = coroutine.create(function()
  print(inner(1), time()) -- expect 1: 2 1.0
  coroutine.yield("mid")
  print(inner("z"), time()) -- expect 3: z 2.0
end)
print(coroutine.resume(outer)) -- expect 2: true mid
print(coroutine.resume(outer)) -- expect 4: true
print(coroutine.status(outer)) -- expect 5: dead
