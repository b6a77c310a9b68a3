on("collide", function(other) send(other, "shot") end)
move(200)
remove()
