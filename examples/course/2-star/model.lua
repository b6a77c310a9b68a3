penDown()
for i = 1, 5 do
  move(200)
  turn(144)
end
