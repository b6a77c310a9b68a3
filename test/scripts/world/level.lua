-- A level is read back at once.
createLevel(4, 1, 10)
setTile(1, 0, 1)
teleport(5, 5)
print(tileAt(1, 0), tileAt(9, 9), blocked("right"), blocked("left"), step(), self.x) -- expect: 1 0 true false false 5.0
