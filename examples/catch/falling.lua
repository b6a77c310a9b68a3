-- An apple or a wasp. The orchard has said which in its props.
local kind = self.props.kind
animate(kind)

local caught = race(function()
  repeat until waitFor("enter").name == "hedgehog"
  return true
end, function()
  wait(0.4)
  moveTo(self.x, 254, 2, "easeIn")
  return false
end)

if caught then
  send(find("orchard"), "caught", kind)
elseif kind == "apple" then
  playSound("pop")
  animateOnce("splat")
end
remove()
