-- Walks to where the screen is touched, or as the arrow keys say.
local goal = self.x

on("pointerDown", function(at) goal = at.x end)

while true do
  local pointer = getPointer()
  if pointer.down then goal = pointer.x end
  if isDown("left") then goal = self.x - 8 end
  if isDown("right") then goal = self.x + 8 end
  goal = math.max(30, math.min(354, goal))

  local gap = goal - self.x
  if math.abs(gap) > 1 then
    self.heading = gap > 0 and 0 or 180
    move(math.min(8, math.abs(gap)))
  else
    wait(0)
  end
end
