local animal = require("animal")

randomizeField("grass", 0, 1)
for i = 1, getParameter("sheep") do
  animal.spawn("sheep", math.random() * 600, math.random() * 400, math.random(10))
end
for i = 1, getParameter("wolves") do
  animal.spawn("wolf", math.random() * 600, math.random() * 400, math.random(20))
end

while true do
  plotValue("living sheep", countActors("sheep"))
  plotValue("living wolves", countActors("wolf"))
  plotValue("grass", sumField("grass"))
  wait(0.05)
  growField("grass", getParameter("regrowth"), 1)
end
