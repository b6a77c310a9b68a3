// A write that is refused changes nothing, and its message names the prop.
// actor: { props: { pos: { x: 1 } } }
const { pos } = self.props;
try {
  pos.x = NaN;
} catch {
  print(false, pos.x); // expect: false 1
}
pos.y = 2;
print(pos.x, pos.y); // expect: 1 2
pos.f = print; // fault: props.pos cannot hold a function
