-- A list of actors is a table like any other.
-- others: [...'bcde'].map((name, i) => ({ name, x: i + 1 }))
local function names(list)
  local text = ""
  for key, it in pairs(list) do
    text = text .. key .. tostring(it)
  end
  return text
end
local function changed(change)
  local list = nearby(9)
  change(list)
  return names(list) .. #list
end
local near = nearby(9)
-- expect: 4 4 c e nil nil nil nil nil nil
print(
  #near,
  rawlen(near),
  near[2.0],
  rawget(near, 4),
  near[0],
  near[5],
  near[1.5],
  near["1"],
  near.length,
  near[true]
)
print(select("#", table.unpack(near)), next(nearby(9), 2), names(near), near[1] == find("b"))
-- expect: 4 3 1b2c3d4e true
print(changed(function(list) list[2] = self end), changed(function(list) list.x = self end))
-- expect: 1b2a3d4e4 1b2c3d4exa4
print(changed(function(list) table.remove(list, 1) end), changed(function(list) table.insert(list, self) end))
-- expect: 1c2d3e3 1b2c3d4e5a5
print(changed(function(list) -- expect: 1e2d3c4b4
  table.sort(list, function(a, b) return a.x > b.x end)
end))
print(changed(function(list) -- expect: 0
  for key in pairs(list) do
    list[key] = nil
  end
end))
self.props.near = nearby(2)
wait(0)
print(#self.props.near, self.props.near[2]) -- expect: 2 c
