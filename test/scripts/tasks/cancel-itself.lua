-- A task can cancel itself.
t = task(function()
  t.cancel()
  print("on") -- expect: on
  wait(1)
  print("no")
end)
