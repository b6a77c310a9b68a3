// Functions as arguments and aliases.
function repeat(n, fn) {
  while (n--) fn(100);
}
const go = move;
repeat(2, go);
repeat(1, () => wait(1));
move.call(null, 100);
print(time()); // expect: 4
