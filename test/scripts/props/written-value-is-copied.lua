-- A table is copied as it goes into props, so the writer reads what everyone else does.
-- actor: { props: { bag: [] } }
local it = { n = 1 }
table.insert(self.props.bag, it)
self.props.bag[2] = it
it.n = 5
print(self.props.bag[1].n, self.props.bag[2].n) -- expect: 1 1
self.props.bag[2].n = 7
wait(0)
print(self.props.bag[1].n, self.props.bag[2].n, it.n) -- expect: 1 7 5
