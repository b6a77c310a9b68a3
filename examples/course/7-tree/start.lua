local function tree(length, levels)
  if levels == 0 then return end
  move(length)
  turn(-30)
  -- The left tree goes here.
  turn(60)
  -- The right tree goes here.
  turn(-30)
  move(-length)
end

penDown()
tree(100, 5)
