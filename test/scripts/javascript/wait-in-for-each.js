// The callbacks of built-ins wait.
const slow = (n) => (wait(1), n);
[1, 2].forEach((n) => move(n * 100));
print(time()); // expect: 3
print([1, 2].map(slow), [0, 1].filter(slow), [0, 1].find(slow), [0, 1].findLastIndex(slow), time()); // expect: [1, 2] [1] 1 1 10
print([1, 0].every(slow), [1, 0].some(slow), [[1], [2]].flatMap(slow), time()); // expect: false true [1, 2] 15
print([1, 2, 3].reduce((sum, n) => sum + slow(n)), Array.from('ab', slow), time()); // expect: 6 ["a", "b"] 19
new Map([[1, 2]]).forEach(slow);
new Set([1]).forEach(slow);
print(Uint8Array.of(7).map(slow)[0], time()); // expect: 7 22
print(slow.call(null, 1), slow.apply(null, [2]), slow.bind(null, 3)(), Reflect.apply(slow, null, [4]), time()); // expect: 1 2 3 4 26
[1].forEach((n) => [self, { move() {} }].forEach((actor) => actor.move(100 * n)));
print(time()); // expect: 27
