// What was read from props keeps its content when the prop is replaced, and is then a plain object.
// actor: { props: { pos: { x: 1, deep: { n: 1 } } } }
const [old, deep] = [self.props.pos, self.props.pos.deep];
for (let i = 2; i <= 300; i++) {
  self.props.pos = { x: i };
  if (self.props.pos.x !== i) throw i;
}
print(old.x, self.props.pos.x); // expect: 1 300
[old.x, deep.n] = [print, 2];
wait(0);
print(old.x === print, old.deep.n, self.props.pos.x); // expect: true 2 300
