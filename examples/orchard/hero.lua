-- Walk with the arrow keys, or WASD. The way behind the house leads under its roof.
local all, picked = #nearby(1000, "apple"), 0

on("picked", function()
  picked = picked + 1
  find("score").label = ("Apples: %d of %d"):format(picked, all)
  if picked == all then say("That is all of them!") end
end)
