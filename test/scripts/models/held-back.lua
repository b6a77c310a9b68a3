-- The cap raises one warning, once it has held a script back for a second in all.
-- stage: { fields: { grass: { columns: 1, rows: 1, cellSize: 10 } } }
for _ = 1, 6 do
  for _ = 1, 400 do changeField("grass", 1) end -- warning: /only 20 of an actor's commands .* \(commandCap\)$/
  wait(0.5)
end
print(getField("grass")) -- expect: 2400
