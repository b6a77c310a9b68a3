local cos, sin, random = math.cos, math.sin, math.random
local RADIANS = math.pi / 180
local kind, energy, isYoung = self.props.kind, self.props.energy, self.props.isYoung
local cell, isWolf = getParameter("cell"), kind == "wolf"
local reach = getParameter("reach") * cell
local gain = getParameter(isWolf and "sheepGain" or "grassGain")
local births = getParameter(isWolf and "wolfBirths" or "sheepBirths")
if isYoung then wait(0) end
while true do
  local heading = self.heading + random() * 100 - 50
  local x, y = self.x + cos(heading * RADIANS) * cell, self.y + sin(heading * RADIANS) * cell
  teleport(x, y, heading)
  if isWolf then
    local sheep = findNearest("sheep", reach)
    if sheep and sheep:claim() then energy = energy + gain end
  else
    energy = energy + takeField("grass", 1) * gain
  end
  energy = energy - 1
  if energy <= 0 then return remove() end
  if random() < births then
    energy = energy / 2
    local props = { kind = kind, energy = energy, isYoung = true }
    spawn({ script = "animal.lua", tags = { kind }, props = props, x = x, y = y, heading = random() * 360 })
  end
  wait(0)
end
