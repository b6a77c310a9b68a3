local function tree(length, levels)
  if levels == 0 then return end
  move(length)
  turn(-30)
  tree(length * 0.7, levels - 1)
  turn(60)
  tree(length * 0.7, levels - 1)
  turn(-30)
  move(-length)
end

penDown()
tree(100, 5)
