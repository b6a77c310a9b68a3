local Bell = {}
function Bell:load(state) self.rings = state.rings or 0 end
function Bell:save() return { rings = self.rings, heardBy = self.keeper } end
function Bell:Ring()
  self.rings = self.rings + 1
  print(self.word, self.rings, self.keeper.name, self.tone, self.loudness, self.offset[3], math.random(100))
  self:fire("Rung", self.rings)
end
return Bell
