teleport(300, 220)
