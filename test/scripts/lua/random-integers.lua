-- math.random gives the same integers however its arguments are written.
local function draws(...)
  math.randomseed(1)
  local text = ""
  for i = 1, 50 do
    text = text .. " " .. math.random(...)
  end
  return text
end
-- expect: true true true true
print(
  draws(6) == draws("6"),
  draws(-3, 3.0) == draws("-3", 3),
  draws(2 ^ 31 - 1) == draws("2147483647"),
  draws(6, nil) == draws(6)
)
print(math.type(math.random(2.0)), math.type(math.random(nil)), math.random(4, 4)) -- expect: integer float 4
