// Prints that cannot be paused count toward the memory limit.
// stage: { limits: { memory: 2 ** 22 } }
// ignorePrints: true
function flood() {
  const s = 'x'.repeat(1e5);
  for (;;) print(s); // fault: /out of memory/
}
flood();
