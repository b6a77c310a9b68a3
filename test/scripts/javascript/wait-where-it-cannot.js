// A wait that is reached from code that cannot wait is an error there, and is never skipped.
const slow = () => wait(1);
const attempts = [
  () => ({ get x() { return slow() } }).x,
  () => new (class { constructor() { slow() } })(),
  () => new (function () { slow() })(),
  () => `${{ toString: slow }}`,
  () => [...(function* () { slow() })()],
  () => 'a'.replace(/a/, slow),
];
const refused = attempts.filter((attempt) => {
  try { attempt() } catch (error) { return /^wait waits, .* ordinary function or method/.test(error.message) }
});
print(refused.length, time()); // expect: 6 0
[2, 1].sort(() => {
  move(1); // fault: /^move waits, and JavaScript cannot wait/
});
