// Refusals and failures can be caught again and again, and the script goes on.
// actor: { speed: 1e-300 }
let caught = 0;
for (let i = 1; i <= 300; i++) {
  try {
    wait(-1);
  } catch {
    caught++;
  }
  if (i % 100 === 0)
    try {
      wait(0.1);
      move(1e300);
    } catch {
      caught++;
    }
}
turn(90);
print(caught, self.heading, time()); // expect: 303 90 1.3
