-- A turtle whose branch is dropped ends its step, and its next action waits for that.
-- stage: { init: 'stagecue/computercraft.lua' }
parallel.waitForAny(function()
  while true do turtle.forward() end
end, function() sleep(0.5) end)
print(self.x) -- expect: 50.0
turtle.back()
print(self.x) -- expect: 32.0
print(parallel.waitForAny(function()
  while true do turtle.dig() end
end, function() sleep(0.5) end)) -- expect: 2
