// A spawned actor is usable at once.
const b = spawn({
  name: 'b',
  x: 5,
  tags: ['t'],
  props: { n: 1 },
  script: { language: 'lua', source: "print(waitFor('e').name)" },
});
print(b.x, b.props.n, find('b') === b, nearby(9, 't')[0] === b); // expect: 5 1 true true
b.send('e', self); // expect: a
b.move(10);
print(b.x); // expect: 15
b.remove();
try {
  b.move(1);
} catch {
  print(b.removed, find('b'), false); // expect: true undefined false
}
