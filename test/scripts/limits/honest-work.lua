-- Honest work finishes.
local t = {}
for i = 1, 5000 do
  t[i] = i * 7919 % 5000
end
table.sort(t, function(a, b) return a > b end)
local n = 0
for i = 1, 5000000 do
  n = n + 1
end
print(t[1], t[5000], n) -- expect: 4999 0 5000000
