-- A closure keeps its own variable, although later calls use the slot that it was in.
local function counter(from)
  wait(0.1)
  local count = from
  return function()
    count = count + 1
    return count
  end
end
local kept = {}
for i = 1, 3 do
  local own = i * 1.5
  kept[i] = { counter(i * 10), function() return own end }
  pcall(function(lost)
    kept[i][3] = function() return lost end
    error(move(1))
  end, -i)
end
local function none(missing)
  local unset
  return missing, unset
end
print(kept[1][1](), kept[1][1](), kept[3][1]()) -- expect: 11 12 31
print(kept[1][2](), kept[3][2](), kept[1][3](), kept[3][3]()) -- expect: 1.5 4.5 -1 -3
print(none()) -- expect: nil nil
