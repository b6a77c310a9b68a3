-- What a script has just moved, removed or made is found where it now is.
-- others: [...'bcde'].map((name, i) => ({ name, x: i + 1 }))
find("b"):teleport(50, 0)
find("e"):teleport(0, 0.5)
find("c"):remove()
spawn({ name = "f", x = 1 })
print(table.unpack(nearby(3))) -- expect: e f d
