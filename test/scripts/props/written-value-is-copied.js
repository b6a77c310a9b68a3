// An object is copied as it goes into props, so the writer reads what everyone else does.
// actor: { props: { bag: [] } }
const it = { n: 1 };
self.props.bag.push(it);
self.props.bag[1] = it;
it.n = 5;
print(self.props.bag[0].n, self.props.bag[1].n); // expect: 1 1
self.props.bag[1].n = 7;
wait(0);
print(self.props.bag[0].n, self.props.bag[1].n, it.n); // expect: 1 7 5
