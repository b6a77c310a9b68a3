// A tile outside the level is refused.
createLevel(2, 2)
setTile(2, 0, 1) // fault: /outside the level \(columns 0 to 1, rows 0 to 1\)/
