// Solids still stop a move, and triggers still notice it.
// others: [{ name: 'wall', x: 105, width: 10, height: 99, solid: true },
//   { name: 'gate', x: 50, width: 10, height: 99, trigger: true }]
const entered = on('enter', (other) => print(other.name, time())); // expect: gate 0
instantly(() => print(move(500), self.x, time())); // expect: false 100 0
entered.cancel();
