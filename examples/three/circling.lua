-- stagecue: globals climb
climb(2)
while true do
  move(3)
  turn(72)
end
