-- One script directs two actors.
local player = find("player")
player:say("That pit looks wide.", 1.5)
say("Watch me!", 1)

moveTo(210, 338, 0.9, "easeIn")
curveTo(290, 170, 372, 338, 0.9)
moveTo(430, 338, 0.6, "easeOut")
turnTo(180)

control(player)
say("Your turn. Reach the flag!")
repeat wait(0.2) until find("goal"):nearby(30)[1] == player
say("You made it!")
