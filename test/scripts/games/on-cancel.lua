-- A cancelled task's functions run, latest first. Those of one that has ended, and those withdrawn, do not.
local job = task(function()
  all(function() onCancel(function() print("ended") end) end)
  onCancel(function() print("withdrawn") end).cancel()
  onCancel(function() print("first", time()) end)
  onCancel(function() print("second") wait(1) print("may wait") end)
  wait(9)
end)
wait(1)
job.cancel()
-- expect: second
-- expect: first 1.0
-- expect: may wait
wait(2)
print(takeOver({ self }, function() move(10) return self.x end)) -- expect: 10.0
