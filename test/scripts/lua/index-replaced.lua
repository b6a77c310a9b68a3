-- A metatable's __index can be replaced and removed.
local meta = { __index = { a = 1 } }
local t = setmetatable({}, meta)
local first = t.a
meta.__index = { a = 2 }
local second = t.a
rawset(meta, "__index", nil)
local third = t.a
meta.__index = function() return 4 end
t[""] = 5
print(first, second, third, t.a, t[""]) -- expect: 1 2 nil 4 5
