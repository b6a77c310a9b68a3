-- A script may hold parts of any number of actors' props.
-- others: Array.from({ length: 300 }, (_, i) => ({ name: `n${i}`, props: { at: { x: i } } }))
local held, sum = {}, 0
for i = 0, 299 do held[i] = find("n" .. i).props.at end
find("n1").props.at = { x = -1 }
held[0].x, held[1].x = 1000, 2000
wait(0)
for i = 0, 299 do sum = sum + held[i].x end
print(sum, find("n0").props.at.x, find("n1").props.at.x) -- expect: 47849 1000 -1
