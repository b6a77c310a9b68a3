-- Timers are rounded up to 0.05 s, and take their place among other events by their time.
-- stage: { init: 'stagecue/computercraft.lua' }
sleep(0)
sleep(0.12)
sleep()
print(time()) -- expect: 0.25
local late, early, cancelled = os.startTimer(2), os.startTimer(1), os.startTimer(0.5)
os.cancelTimer(cancelled)
wait(1.5)
os.queueEvent("mine")
print(select(2, os.pullEvent()) == early, (os.pullEvent())) -- expect: true mine
print(select(2, os.pullEvent()) == late, time()) -- expect: true 2.25
after(1, function() os.startTimer(1) end)
print((os.pullEvent()), time()) -- expect: timer 4.25
os.startTimer("soon") -- fault: bad argument #1 (number expected, got string)
