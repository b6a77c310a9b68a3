// An array in props behaves as an array.
// actor: { props: { l: [1, 2, 3], r: { b: 1, a: [] } } }
const { l, r } = self.props;
print(l.push(4, 5), l.unshift(0), l.pop(), l.splice(1, 2, 'x'), l); // expect: 5 6 5 [1, 2] [0, "x", 3, 4]
l.length = 2;
l[3] = true;
print(Array.isArray(l), JSON.stringify(l), Object.keys(l), [...l.reverse()]); // expect: true [0,"x",null,true] ["0", "1", "2", "3"] [true, null, "x", 0]
delete r.b;
r.c = l;
wait(0);
print({ ...r }, 'a' in r, 'b' in r, r.hasOwnProperty('c')); // expect: { a: [], c: [true, null, "x", 0] } true false true
