// Timers run on stage time.
const id = setInterval(() => print('i', Date.now()), 400);
// expect: i 400
// expect: i 800
clearTimeout(setTimeout(() => print('never'), 10));
await new Promise((r) => setTimeout(r, 1000));
clearInterval(id);
setTimeout(
  (a) => {
    wait(1);
    print(a, performance.now(), +new Date()); // expect: x 2500 2500
  },
  500,
  'x',
);
