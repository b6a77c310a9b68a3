-- A queue holds 256 events and drops the rest, but a sleep still ends.
-- stage: { init: 'stagecue/computercraft.lua' }
for i = 1, 300 do os.queueEvent("n", i) end
local last
for _ = 1, 256 do last = select(2, os.pullEvent()) end
os.queueEvent("end")
print(last, (os.pullEvent())) -- expect: 256 end
for _ = 1, 300 do os.startTimer(0.1) end
wait(1)
sleep(1)
print("alive") -- expect: alive
