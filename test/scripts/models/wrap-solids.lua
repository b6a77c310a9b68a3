-- Solids, tiles and triggers are met across the edges.
-- stage: { wrap: { width: 320, height: 320 } }
-- actor: { x: 300, y: 16 }
-- others: [{ name: 'post', x: 60, y: 16, width: 20, height: 20, solid: true },
--   { name: 'line', x: 0, y: 16, width: 10, height: 10, trigger: true }]
on("enter", function() print("in", time()) end) -- expect: in 0.15
on("leave", function() print("out", time()) end) -- expect: out 0.25
print(move(200), self.x) -- expect: false 50.0
createLevel(10, 10)
setTile(0, 5, 1)
teleport(304, 176)
print(blocked("right"), step("right"), self.x) -- expect: true false 304.0
teleport(16, 48)
setTile(9, 1, 1)
print(blocked("left"), blocked("up"), step("up"), step("up"), self.y) -- expect: true false true true 304.0
