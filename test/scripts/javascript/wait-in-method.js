// Methods wait, and so do functions in tables and Maps.
class Walker {
  patrol() {
    self.move(100);
    return this.#rest();
  }
  #rest() {
    wait(1);
    return 'rested';
  }
  static make = () => (wait(1), new Guard());
}
class Guard extends Walker {
  patrol() {
    return `${super.patrol()} at ${time()}`;
  }
}
print(Walker.make().patrol()); // expect: rested at 3
const states = { idle: () => wait(1), walk() { move(100) } };
for (const name in states) states[name]();
new Map([['key', states.idle]]).get('key')();
print(time()); // expect: 6
const inTurn = (...steps) => steps.forEach((step) => step());
inTurn(states.idle, states.walk);
all(...[1, 2].map((seconds) => () => wait(seconds)));
print(time()); // expect: 10
