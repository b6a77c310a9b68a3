-- A field is found through __index as that now stands.
local base, other, meta = { x = 1 }, { x = 2 }, {}
local t, seen = setmetatable({}, meta), {}
local function look()
  for _ = 1, 2 do
    seen[#seen + 1] = t.x == nil and "-" or tostring(t.x)
  end
end
for _, change in ipairs({
  function() meta.__index = base end,
  function() meta.__index = other end,
  function() t.x = false end,
  function()
    t.x, other.x = nil, nil
  end,
  function()
    meta.__index = function() return 3 end
  end,
  function() meta.__index = nil end,
  function()
    meta.__index = base
    for _ = 1, 6 do
      meta.__index = setmetatable({}, { __index = meta.__index })
    end
  end,
  function() setmetatable(t, nil) end,
}) do
  change()
  look()
end
print(table.concat(seen, " ")) -- expect: 1 1 2 2 false false - - 3 3 - - 1 1 - -
