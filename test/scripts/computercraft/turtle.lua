-- A turtle walks, digs and builds on the level's tiles.
-- stage: { init: 'stagecue/computercraft.lua' }
-- actor: { x: 16, y: 16 }
print(turtle.place()) -- expect: false Cannot place block here
createLevel(3, 2)
setTile(2, 0, 1)
print(turtle.detect(), turtle.forward(), turtle.detect()) -- expect: false true true
print(turtle.forward()) -- expect: false Movement obstructed
print(turtle.place()) -- expect: false Cannot place block here
print(turtle.dig(), tileAt(2, 0), turtle.dig()) -- expect: true 0 false Nothing to dig here
print(turtle.turnRight(), turtle.place(), tileAt(1, 1)) -- expect: true true 1
print(turtle.turnLeft(), turtle.turnLeft(), turtle.back()) -- expect: true true false Movement obstructed
print(turtle.place()) -- expect: false Cannot place block here
turtle.turnRight()
print(turtle.back(), self.x, self.y, self.heading) -- expect: true 16.0 16.0 0.0
spawn({ x = 48, y = 16, width = 32, height = 32, solid = true })
print(turtle.detect(), turtle.dig()) -- expect: true false Cannot break unbreakable block
