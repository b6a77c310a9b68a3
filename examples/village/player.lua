local function showHealth() self.label = "You ♥ " .. self.props.health end

on("attacked", function()
  if self.props.health == 0 then
    teleport(304, 208)
    self.props.health = 5
  end
  showHealth()
end)

on("bread", function()
  self.props.health = 5
  showHealth()
end)

require("stagecue/ai").keyboard()
