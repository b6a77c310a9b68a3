-- What sheep and wolves have in common. One step of the model is one stride, and takes 0.05 s.
local animal = {}

local looks = {
  sheep = { sprite = "circle", color = "#3d7be0", size = 7 },
  wolf = { sprite = "arrow", color = "#b3261e", size = 12 },
}

function animal.spawn(kind, x, y, energy)
  local look = looks[kind]
  spawn({
    script = kind .. ".lua", tags = { kind }, props = { energy = energy },
    x = x, y = y, heading = math.random() * 360, speed = 200,
    sprite = look.sprite, color = look.color, width = look.size, height = look.size,
  })
end

-- Wanders, eats and breeds until its energy runs out. `eat` returns the energy that it has found.
function animal.live(kind, births, eat)
  local energy = self.props.energy
  while energy > 0 do
    self.heading = self.heading + math.random(-50, 50)
    move(10)
    energy = energy - 1 + eat()
    if energy > 0 and math.random() < getParameter(births) then
      energy = energy / 2
      animal.spawn(kind, self.x, self.y, energy)
    end
  end
  remove()
end

return animal
