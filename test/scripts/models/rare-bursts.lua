-- Bursts that are far apart never add up to a warning.
for _ = 1, 40 do
  for i = 1, 50 do self.x = i end
  wait(1)
end
print("done") -- expect: done
