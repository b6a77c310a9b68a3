-- A pull inside the script's own coroutine yields its filter, so a script can be its own scheduler.
-- stage: { init: 'stagecue/computercraft.lua' }
local co = coroutine.create(function()
  print(os.pullEvent("ping")) -- expect 2: ping 7
  sleep(1)
  print(time()) -- expect 3: 1.0
end)
print(coroutine.resume(co)) -- expect 1: true ping
os.queueEvent("ping", 7)
while coroutine.status(co) ~= "dead" do assert(coroutine.resume(co, os.pullEventRaw())) end
