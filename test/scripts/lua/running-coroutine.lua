-- Each task is a main thread to its script, and no script can resume one.
local function isMain() return (select(2, coroutine.running())) end
print(isMain(), coroutine.wrap(isMain)(), all(isMain)) -- expect: true false true
local thread
local walker = task(function()
  thread = coroutine.running()
  move(100)
end)
wait(0)
print(coroutine.status(thread), coroutine.resume(thread)) -- expect: normal false cannot resume non-suspended coroutine
walker.cancel()
print(coroutine.status(thread), coroutine.resume(thread)) -- expect: dead false cannot resume dead coroutine
