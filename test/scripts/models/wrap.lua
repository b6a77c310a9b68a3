-- Motion and sight cross the edges of a world that wraps.
-- stage: { wrap: { width: 200, height: 100 } }
-- others: [{ name: 'corner', x: -2, y: 297 }, { name: 'middle', x: 100, y: 50 }]
print(find("corner").x, find("corner").y) -- expect: 198.0 97.0
teleport(201, -99)
print(self.x, self.y) -- expect: 1.0 1.0
print(#nearby(4.9), #nearby(5), #nearby(1e9), nearby(1e9)[1].name) -- expect: 0 1 2 corner
after(2.5, function() print(self.x, #nearby(60)) end) -- expect: 51.0 1
move(450)
print(self.x, time()) -- expect: 51.0 4.5
moveTo(191, 1)
print(self.x, time()) -- expect: 191.0 5.1
self.x = 400
print(self.x, spawn({ x = -10 }).x) -- expect: 0.0 190.0
