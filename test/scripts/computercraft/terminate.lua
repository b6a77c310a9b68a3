-- terminate passes any filter, and is an error unless it is pulled raw.
-- stage: { init: 'stagecue/computercraft.lua' }
os.queueEvent("terminate")
print(os.pullEventRaw("key")) -- expect: terminate
os.queueEvent("terminate")
print(pcall(os.pullEvent, "key")) -- expect: false Terminated
os.queueEvent("terminate")
print(pcall(parallel.waitForAll, function() sleep(1) end)) -- expect: false Terminated
os.queueEvent("terminate")
print(pcall(turtle.forward)) -- expect: false Terminated

local pullEvent = os.pullEvent
os.pullEvent = os.pullEventRaw
os.queueEvent("terminate")
sleep(1)
print(time()) -- expect: 1.0
os.pullEvent = pullEvent
os.queueEvent("terminate")
sleep(1) -- fault: Terminated
