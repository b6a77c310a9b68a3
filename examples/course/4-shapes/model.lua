local function polygon(sides)
  for i = 1, sides do
    move(80)
    turn(360 / sides)
  end
end

penDown()
polygon(3)
polygon(4)
polygon(6)
