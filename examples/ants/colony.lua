local function pile(x, y)
  for across = -24, 24, 8 do
    for down = -24, 24, 8 do
      if across * across + down * down < 800 then setField("food", 3, x + across, y + down) end
    end
  end
end

pile(420, 200)
pile(170, 300)
pile(110, 80)
for i = 1, getParameter("ants") do
  spawn({ script = "ant.lua", x = 300, y = 200, heading = math.random() * 360, speed = 120, width = 8, height = 8 })
end

while true do
  plotValue("food left", sumField("food"))
  plotValue("scent", sumField("scent"))
  wait(0.05)
  diffuseField("scent", getParameter("diffusion"))
  decayField("scent", getParameter("evaporation"))
end
