-- every keeps time while its function waits.
t = every(0.35, function()
  print(time())
  -- expect: 0.35
  -- expect: 0.7
  -- expect: 1.05
  wait(1)
end)
after(1.1, function() t.cancel() end)
after(0.1, function() print("no") end).cancel()
