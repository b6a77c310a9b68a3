local function polygon(sides)
  for i = 1, sides do
    move(80)
    turn(90)
  end
end

penDown()
polygon(4)
