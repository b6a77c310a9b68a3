on("enter", function(place)
  say(place.name == "plate" and "Click!" or "Treasure!", 1.5)
end)

-- Take the first steps, and then hand over the keys.
move(80)
control(self)
