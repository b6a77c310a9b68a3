-- A script sees its own writes at once.
teleport(5, 6, -90)
print(self.x, self.y, self.heading) -- expect: 5.0 6.0 270.0
self.speed = 50
print(self.speed) -- expect: 50
move(100)
print(self.x, self.y, time()) -- expect: 5.0 -94.0 2.0
