local flag = find("flag")
while self.x ~= flag.x or self.y ~= flag.y do
  turn(90)
  while blocked() do turn(-90) end
  step()
end
