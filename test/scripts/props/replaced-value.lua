-- What was read from props keeps its content when the prop is replaced, and is then a plain table.
-- actor: { props: { pos: { x: 1, deep: { n: 1 } } } }
local old, deep = self.props.pos, self.props.pos.deep
for i = 2, 300 do
  self.props.pos = { x = i }
  assert(self.props.pos.x == i)
end
print(old.x, self.props.pos.x) -- expect: 1 300
old.x, deep.n = print, 2
wait(0)
print(old.x == print, old.deep.n, self.props.pos.x) -- expect: true 2 300
