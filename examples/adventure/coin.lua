on("enter", function(other)
  if other.name ~= "hero" then return end
  other:changeProp("coins", 1)
  playSound("coin")
  remove()
end)
