-- Breadth-first search across a grid with walls, again and again.
local size, total = 64, 0
for round = 1, 20 do
  local distance, queue, head = { [0] = 0 }, { 0 }, 1
  local function visit(x, y, steps)
    local cell = y * size + x
    local wall = x % 4 == 2 and (y + x * round) % 16 > 1
    if x < 0 or y < 0 or x >= size or y >= size or wall or distance[cell] then return end
    distance[cell] = steps
    queue[#queue + 1] = cell
  end
  while queue[head] do
    local cell = queue[head]
    local x, y, steps = cell % size, cell // size, distance[cell] + 1
    head = head + 1
    visit(x + 1, y, steps)
    visit(x - 1, y, steps)
    visit(x, y + 1, steps)
    visit(x, y - 1, steps)
  end
  total = total + distance[size * size - 1]
end
print(total)
