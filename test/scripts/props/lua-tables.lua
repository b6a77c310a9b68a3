-- A table in props behaves as a table: it may start empty, be emptied, and have gaps.
self.props.t = {}
local t = self.props.t
t.b, t.a = 1, 1
for key in pairs(t) do t[key] = nil end
print(next(t)) -- expect: nil
for i = 1, 4 do t[#t + 1] = i end
table.insert(t, 2, 9)
print(table.concat(t, ","), table.remove(t), table.unpack(t)) -- expect: 1,9,2,3,4 4 1 9 2 3
for i = 1, #t do t[i] = nil end
wait(0)
print(#t, next(self.props.t), table.remove(t)) -- expect: 0 nil nil
t[3] = "c"
print(t[1], t[3], next(t)) -- expect: nil c 3 c
t.name = 1 -- fault: /^props.t: the keys of a list or table must be all text/
