-- A field that spans a torus is joined at its edges.
-- stage: { wrap: { width: 40, height: 40 }, fields: { scent: { columns: 4, rows: 4, cellSize: 10 } } }
setField("scent", 16, 40, -40)
diffuseField("scent", 0.5)
print(getField("scent"), getField("scent", -1, -1), getField("scent", 20, 20), sumField("scent")) -- expect: 8 1 0 16
getField("scent", 1) -- fault: getField: give both x and y, or neither for the actor's own position
