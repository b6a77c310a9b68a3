local nest = find("nest")

local function stride(turning)
  self.heading = self.heading + turning + math.random(-20, 20)
  move(6)
end

local function sniff(turning)
  local angle = math.rad(self.heading + turning)
  return getField("scent", self.x + math.cos(angle) * 12, self.y + math.sin(angle) * 12)
end

-- Turns toward the strongest scent, unless that is too faint to follow or so strong that it is all around.
local function follow()
  local here = getField("scent")
  if here < 0.05 or here > 3 then return 0 end
  local left, ahead, right = sniff(-45), sniff(0), sniff(45)
  if ahead >= left and ahead >= right then return 0 end
  return left > right and -45 or 45
end

while true do
  self.color = "#7c87a3"
  -- The read is free, so only an ant that stands on food waits to take some.
  while getField("food") == 0 or takeField("food", 1) == 0 do stride(follow()) end

  self.color = "#e2662c"
  while distanceTo(nest) > 16 do
    changeField("scent", 10)
    self.heading = headingTo(nest)
    stride(0)
  end
  self.heading = self.heading + 180
end
