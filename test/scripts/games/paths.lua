-- The reads about ways and sight, and a walk that takes the way found.
-- actor: { x: 16, y: 16, width: 20, height: 20 }
-- others: [{ name: 'b', x: 80, y: 16, width: 20, height: 20, solid: true }, { name: 'c', x: 16, y: 80 }]
createLevel(3, 3)
setTile(1, 0, 1)
local b, c = find("b"), find("c")
print(levelSize().columns, levelSize().rows) -- expect: 3 3
print(canSee(b), canSee(c), canSee(c, 60), canSee(c, 64, 170), canSee(c, 64, 180)) -- expect: false true false false true
local path = findPath(b)
print(#path, path[1].x, path[1].y, path[3].x, path[3].y) -- expect: 3 16 48 80 36
print(findPath(48, 16), walkTo(48, 16), time()) -- expect: nil false 0.0
print(walkTo(b), self.x, self.y, self.heading, time()) -- expect: true 80.0 36.0 270.0 1.08
print(walkTo({ x = 48, y = 34 }), self.x, self.y) -- expect: true 48.0 42.0
walkTo(5) -- fault: /walkTo: y must be a number, got/
