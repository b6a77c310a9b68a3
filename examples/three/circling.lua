-- stagecue: globals altitude, climb
while altitude() < 2.3 do climb(0.5) end
while true do
  move(3)
  turn(72)
end
