// A script's own move.
function move(n) {
  return n * 2;
}
// expect: [2] 0
print(
  [1].map((n) => move(n)),
  time(),
);
