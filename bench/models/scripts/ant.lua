local cos, sin, random = math.cos, math.sin, math.random
local RADIANS = math.pi / 180
local cell = getParameter("cell")
local smell = getParameter("smell") * cell
local function sniff(x, y, angle) return getField("scent", x + cos(angle * RADIANS) * smell, y + sin(angle * RADIANS) * smell) end
local steps, turns = 0, 0
for _ = 1, getParameter("ticks") do
  local x, y, heading = self.x, self.y, self.heading
  local left, ahead, right = sniff(x, y, heading - 45), sniff(x, y, heading), sniff(x, y, heading + 45)
  local turning = ahead >= left and ahead >= right and 0 or left > right and -45 or 45
  heading = heading + turning + random() * 40 - 20
  teleport(x + cos(heading * RADIANS) * cell, y + sin(heading * RADIANS) * cell, heading)
  changeField("scent", 1)
  steps = steps + 1
  if turning ~= 0 then turns = turns + 1 end
  wait(0)
end
self.props.steps, self.props.turns = steps, turns
