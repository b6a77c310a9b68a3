-- Senses cost no tick, and are right after a move.
-- others: [{ name: 'far', x: 80 }, { name: 'near', x: 45 }, { name: 'out', x: 81 }]
move(50)
for _, a in ipairs(nearby(30)) do
  print(a, time())
  -- expect: near 0.5
  -- expect: far 0.5
end
