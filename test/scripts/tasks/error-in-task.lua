-- An error in a task is the actor's fault.
task(function()
  wait(1)
  move("x") -- fault: /distance must be/
end)
