-- A parked coroutine cannot be taken over.
local co = coroutine.create(function() wait(1) end)
task(function() print(coroutine.resume(co)) end) -- expect: false cannot resume non-suspended coroutine
coroutine.resume(co)
