-- In Lua 5.4, math.random(0) and the widest intervals use every bit of an integer.
-- engines: ['Lua 5.4']
local function bitsOf(...)
  local some, every = 0, -1
  for _ = 1, 100 do
    local n = math.random(...)
    some, every = some | n, every & n
  end
  return ("%x"):format(some ~ every)
end
print(bitsOf(0), bitsOf(math.mininteger, math.maxinteger)) -- expect: ffffffffffffffff ffffffffffffffff
print(bitsOf(math.maxinteger), bitsOf(math.maxinteger - 1, math.maxinteger)) -- expect: 7fffffffffffffff 1
