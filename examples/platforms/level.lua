createLevel(20, 14)

local function fill(left, top, right, bottom, tile)
  for row = top, bottom do
    for col = left, right do setTile(col, row, tile) end
  end
end

fill(0, 0, 19, 13, 1)
fill(1, 1, 18, 10, 0)
for _, pit in ipairs({ { 4, 5 }, { 8, 13 } }) do
  fill(pit[1], 11, pit[2], 11, 0)
  fill(pit[1], 12, pit[2], 12, 8) -- lava
end
fill(15, 11, 17, 11, 0) -- the lift's well
fill(18, 4, 18, 4, 1) -- the ledge with the flag
