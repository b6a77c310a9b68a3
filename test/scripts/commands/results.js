// Results of every kind arrive, between calls that take none.
// define: { odd: { params: { n: 'number' }, run(_, { n }) {
//   if (n % 2 === 0) throw new Error(`${n} is even`);
//   return n > 4 ? { n } : n;
//   } } }
odd(1);
const a = odd(3);
odd(5);
const b = odd(7);
move(1);
print(a, b.n, move(1)); // expect: 3 7 true
