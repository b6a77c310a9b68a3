-- printTable shows a table that holds itself.
local t = { 1, "a", k = { Vec2(1, 2) } }
t.t = t
printTable(t) -- expect: { 1, "a", k = { Vec2(1, 2) }, t = <circular> }
