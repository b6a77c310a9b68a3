-- A task starts when its maker waits, and can be cancelled.
t = task(function()
  print("in") -- expect 2: in
  move(500)
  print("no")
end)
print("out") -- expect 1: out
wait(1)
t.cancel()
wait(1)
print(self.x) -- expect 3: 100.0
