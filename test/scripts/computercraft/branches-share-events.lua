-- Each branch gets every event in turn, and what none has had is left for the caller.
-- stage: { init: 'stagecue/computercraft.lua' }
for _, name in ipairs({ "a", "stop", "b" }) do os.queueEvent(name) end
local seen = {}
parallel.waitForAny(function()
  while true do seen[#seen + 1] = os.pullEvent() end
end, function() os.pullEvent("stop") end)
print(table.concat(seen, " "), (os.pullEvent())) -- expect: a stop b

parallel.waitForAll(function()
  move(100)
  print(os.pullEvent("note")) -- expect 3: note 1
end, function()
  os.queueEvent("note", 1)
  parallel.waitForAny(function() print(coroutine.yield("note")) end) -- expect 2: note 1
end)
