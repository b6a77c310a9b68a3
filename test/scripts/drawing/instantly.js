// Moves and turns take no time, but waits do.
const result = instantly(() => {
  all(() => move(30), () => turn(90));
  print(move(40), self.x, self.y, time()); // expect: true 30 40 0
  wait(1);
  return 'done';
});
print(result); // expect: done
move(100);
print(self.y, time()); // expect: 140 2
instantly(() => {
  move('far'); // fault: /distance must be a number/
});
