-- solid, trigger and tags can be assigned, and a script senses its own assignment at once.
-- others: [{ name: 'door', x: 30, width: 10, height: 10 }]
local door = find("door")
on("enter", function(other) print("enter", other.name) end)
on("leave", function(other) print("leave", other.name) end)
door.solid = true
door.tags = { "shut" }
print(blocked("right"), #nearby(50, "shut")) -- expect: true 1
print(move(30), self.x) -- expect: false 25.0
door.solid = false
print(blocked("right"), move(5)) -- expect: false true
door.trigger = true
wait(0) -- expect: enter door
door.trigger = false
wait(0) -- expect: leave door
self.solid = true -- fault: a: a solid actor needs a width and a height
