-- Events and timers need no command.
-- stage: { init: 'stagecue/computercraft.lua' }
-- actor: { commands: ['turn'] }
after(1, function() os.queueEvent("go") end)
parallel.waitForAll(function() os.pullEvent("go") end, turtle.turnRight, function() sleep(2) end)
print(time(), self.heading) -- expect: 2.0 90.0
parallel.waitForAll(function()
  turtle.forward() -- fault: step: not allowed here (allowed: turn)
end)
