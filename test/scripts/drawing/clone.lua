-- A clone has what its original had just then, and starts its script from the top.
-- actor: { color: 'red', props: { bag: [1] } }
if self.props.copy then
  print(self.name, self.x, self.y, self.color, #self.props.bag) -- expect 2: a 7.0 9.0 red 2
  return
end
self.x = 7
table.insert(self.props.bag, 2)
local clone = cloneActor({ y = 9, props = { copy = true } })
table.insert(self.props.bag, 3)
print(clone.x, clone.y, #clone.props.bag, clone == self) -- expect: 7.0 9.0 2 false
wait(1)
cloneActor({ colour = "blue" }) -- fault: /cloneActor: unknown option "colour"/
