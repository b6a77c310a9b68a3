penDown()
for i = 1, 3 do
  move(200)
  turn(120)
end
