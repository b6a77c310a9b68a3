-- Two sheep on one cell cannot both get its grass.
require("animal").live("sheep", "sheepBirths", function()
  return takeField("grass", 1) * 4
end)
