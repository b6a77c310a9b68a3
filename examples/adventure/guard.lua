local ai = require("stagecue/ai")
local hero = find("hero")

on("click", function() send(hero, "shoot", self) end)
on("shot", function()
  changeProp("hp", -1)
  if self.props.hp == 0 then remove() end
end)

while true do
  race(function() ai.patrol(self.props.route, { walk = true, pause = 1 }) end,
    function() repeat wait(0.2) until canSee(hero, 80, 140) end)
  say("Halt!", 0.5)
  if race(function() return walkTo(hero) end, function() wait(6) end) then
    hero:changeProp("hearts", -1, 0)
    send(hero, "hurt")
    wait(1)
  end
end
