-- Lua 5.4 has 64-bit integers.
-- engines: ['Lua 5.4']
print(100000 * 100000, _VERSION) -- expect: 10000000000 Lua 5.4
