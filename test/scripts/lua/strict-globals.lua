-- A strict mode on _G.
setmetatable(_G, { __index = function(_, k) error("no " .. k, 0) end })
move(1)
print(math.floor(self.x), pcall(function() return zzz end)) -- expect: 1 false no zzz
