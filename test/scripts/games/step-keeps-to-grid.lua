-- A step that is cancelled ends on the nearer tile, and one that is stopped on the way goes back.
race(function() step("right") end, function() wait(0.1) end)
wait(0)
print(self.x) -- expect: 0.0
race(function() step("right") end, function() wait(0.25) end)
wait(0)
print(self.x) -- expect: 32.0
after(0.05, function() spawn({ x = 64, width = 24, height = 24, solid = true }) end)
print(step("right"), self.x) -- expect: false 32.0
