-- One script directs two actors.
local player = find("player")
player:say("That lava looks hot.", 1.5)
say("Watch me!", 1)

moveTo(122, 338, 0.4, "easeIn")
curveTo(166, 230, 210, 338, 0.6)
moveTo(228, 338, 0.3, "easeOut")
self.heading = 180

player:send("go")
say("Your turn! Left and right run, and up jumps. Ride to the flag.", 4)
repeat wait(0.2) until player:isTouching("goal")
say("You made it!")
