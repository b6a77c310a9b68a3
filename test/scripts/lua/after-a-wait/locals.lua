-- Locals, upvalues and extra arguments outlast a wait, and collections during it.
task(function()
  for _ = 1, 4 do
    for i = 1, 5000 do
      local _ = { i }
    end
    wait(0.1)
  end
end)
local function deep(depth, ...)
  if depth > 0 then return 0 + deep(depth - 1, ...) end
  local list, count = { ... }, 0
  local function bump() count = count + 1 end
  for _ = 1, 2 do
    wait(0.25)
    bump()
  end
  print(count, list[2].name, select("#", ...)) -- expect: 2 kept 3
  return count
end
print(deep(100, nil, { name = "kept" }, nil)) -- expect: 2
