-- A coroutine runs, waits and fails.
wait(0.25)
local co = coroutine.create(function(a)
  wait(0.25)
  a = coroutine.yield(a + 1)
  error(a, 0)
end)
print(coroutine.resume(co, 1)) -- expect: true 2
wait(0.25)
print(coroutine.resume(co, "no")) -- expect: false no
wait(0.25)
print(coroutine.status(co), time()) -- expect: dead 1.0
