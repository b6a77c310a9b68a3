local hero, gate = find("hero"), find("gate")

local function showTheWay()
  say("Goblins have stolen our bell! Follow me.")
  all(function() walkTo(gate.x - 16, gate.y - 16) end, function() wait(0.6) hero:walkTo(gate.x - 32, gate.y) end)
  send(gate, "open")
  hero.props.gateIsOpen = true
  hero.props.quest = "Find the bell in the cave"
  say("They hide in the cave. Buy arrows first.")
end

on("click", function() send(hero, "visit", self) end)
repeat
  waitFor("talk")
  if not hero.props.gateIsOpen then takeOver({ hero }, showTheWay)
  elseif not hero.props.hasBell then say("The cave is past the yard.") end
until hero.props.hasBell

hero.props.quest = "Done!"
playSound("win")
say("Our bell! The whole village thanks you.", 5)
