-- A long computation is pre-empted and goes on.
local sum = 0
for _ = 1, 3 do
  wait(0.1)
  for i = 1, 100000 do
    sum = sum + i % 2
  end
end
turn(9)
print(sum, self.heading) -- expect: 150000 9.0
