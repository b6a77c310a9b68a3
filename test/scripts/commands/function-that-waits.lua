-- A script's own function may wait.
local function side()
  move(100)
  turn(90)
end
for i = 1, 4 do
  side()
end
print(time(), self.x, self.y) -- expect: 8.0 0.0 0.0
