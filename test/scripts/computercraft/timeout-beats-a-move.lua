-- A branch that waits for a command holds up no other, and the loser's command stops.
-- stage: { init: 'stagecue/computercraft.lua' }
print(parallel.waitForAny(function() move(200) end, function() sleep(0.5) end)) -- expect: 2
wait(1)
print(self.x) -- expect: 50.0
parallel.waitForAll(function() wait(1) end, function() self:move(100) end, function() sleep(1) end)
print(time()) -- expect: 2.5
