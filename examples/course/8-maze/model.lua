while not atFlag() do
  turn(90)
  while blocked() do
    turn(-90)
  end
  step()
end
