setTile(5, 1, 1)
