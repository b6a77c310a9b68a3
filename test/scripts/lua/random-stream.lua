-- The random stream does not cycle, and can be seeded.
local seen, n = {}, 0
for i = 1, 20000 do
  local r = math.random()
  if not seen[r] then n = n + 1 end
  seen[r] = true
end
math.randomseed(4)
local a = math.random(1000)
math.randomseed(4)
print(n, a == math.random(1000), math.type(a)) -- expect: 20000 true integer
