-- The built-ins are in _G, whatever the script's text holds, and however it looks for them.
mine, type = 1, "own"
print(rawget(_ENV, "ma" .. "th") == _G["ma" .. "th"], rawget(_G, "type"), rawget(_G, "nothing")) -- expect: true own nil
local seen = {}
for name in pairs(_G) do seen[name] = Vec2 and true end
print(seen.mine, seen.move, seen.print, seen.string, seen.io, seen.self, seen._G) -- expect: true true true true true true true
