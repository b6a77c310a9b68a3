-- Digs a maze, which the world's seed chooses.
local function dig(col, row)
  setTile(col, row, 0)
  local ways = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } }
  while #ways > 0 do
    local dx, dy = table.unpack(table.remove(ways, math.random(#ways)))
    if tileAt(col + 2 * dx, row + 2 * dy) == 1 then
      setTile(col + dx, row + dy, 0)
      dig(col + 2 * dx, row + 2 * dy)
    end
  end
end

setTile(7, 5, 1)
dig(1, 1)
