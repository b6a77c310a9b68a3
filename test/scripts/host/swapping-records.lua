-- Swapping the records of a prop.
-- actor: { props: { l: [ { n: 1 }, { n: 2 } ] } }
local l = self.props.l
l[1], l[2] = l[2], l[1]
wait(0)
print(self.props.l[1].n, self.props.l[2].n) -- expect: 2 1
