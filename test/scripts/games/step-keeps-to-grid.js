// A step that is cancelled ends on the nearer tile, and one that is stopped on the way goes back.
const right = () => step('right');
race(right, () => wait(0.1));
wait(0);
print(self.x); // expect: 0
race(right, () => wait(0.25));
wait(0);
print(self.x); // expect: 32
after(0.05, () => spawn({ x: 64, width: 24, height: 24, solid: true }));
print(step('right'), self.x); // expect: false 32
