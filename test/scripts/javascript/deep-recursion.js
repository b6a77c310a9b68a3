// Recursion goes 10,000 deep, in functions that wait and in those that do not.
const sum = (n) => (n ? n + sum(n - 1) : 0);
const tree = { walk(n) { return n ? 1 + this.walk(n - 1) : (wait(1), 0) } };
function each(n) { if (n) [n - 1].forEach(each) }
each(10_000);
print(sum(10_000), tree.walk(10_000), time()); // expect: 50005000 10000 1
function endless(n) {
  return endless(n + 1) + 1; // fault: /stack overflow/
}
endless(0);
