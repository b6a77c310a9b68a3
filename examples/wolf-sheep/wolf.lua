-- Of all the wolves that claim one sheep, exactly one gets it.
require("animal").live("wolf", "wolfBirths", function()
  local sheep = findNearest("sheep", 8)
  return sheep and sheep:claim() and 10 or 0
end)
