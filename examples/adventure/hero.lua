local errand
local function start(fn)
  if errand then errand.cancel() end
  errand = task(fn)
end

on("pointerDown", function(point) start(function() walkTo(point) end) end)
on("key", function() start(function() end) end)
on("visit", function(other)
  start(function() if walkTo(other) then send(other, "talk") end end)
end)

on("shoot", function(foe)
  start(function()
    if self.props.arrows == 0 then return say("I have no arrows.") end
    changeProp("arrows", -1)
    playSound("pop")
    spawn({ x = self.x, y = self.y, width = 2, height = 2, heading = headingTo(foe), speed = 220,
      sprite = "arrow", script = "arrow.lua" })
  end)
end)

local home = { x = self.x, y = self.y }
on("levelLoaded", function() home = { x = self.x, y = self.y } end)
on("hurt", function()
  playSound("hit")
  if self.props.hearts > 0 then return end
  self.props.hearts = 3
  start(function() teleport(home.x, home.y) end)
end)

while true do
  local props = self.props
  showValue("Quest", props.quest)
  showValue("Hearts", props.hearts)
  showValue("Coins", props.coins)
  showValue("Arrows", props.arrows)
  wait(0.2)
end
