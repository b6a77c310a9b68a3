// Swapping the records of a prop.
// actor: { props: { l: [ { n: 1 }, { n: 2 } ] } }
const l = self.props.l;
[l[0], l[1]] = [l[1], l[0]];
wait(0);
print(self.props.l[0].n, self.props.l[1].n); // expect: 2 1
