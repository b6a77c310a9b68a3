-- Keep your right hand on the wall.
local goal = find("goal")
local steps = 0
while self.x ~= goal.x or self.y ~= goal.y do
  turn(90)
  while blocked() do turn(-90) end
  step()
  steps = steps + 1
end
print("Out in", steps, "steps")
say("Found it!")
