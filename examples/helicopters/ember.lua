-- Lua: patrol a square, and report each lap.
local laps = 0
while true do
  for side = 1, 4 do
    move(220)
    turn(90)
  end
  laps = laps + 1
  print("lap", laps, "at", time())
  wait(1)
end
