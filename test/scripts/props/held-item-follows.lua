-- An item that a script holds stays the same item as its list is shifted and sorted.
self.props.list = { { n = 3 }, { n = 1 }, { n = 2, at = { x = 0 } }, { n = 0 } }
local list = self.props.list
local held, at = list[3], list[3].at
wait(0)
print(table.remove(list, 1).n) -- expect: 3
table.sort(list, function(a, b) return a.n > b.n end)
wait(0)
held.n, at.x = 9, 8
wait(0)
print(list[1] == held, list[1].n, list[1].at.x, list[2].n, list[3].n, #list) -- expect: true 9 8 1 0 3
