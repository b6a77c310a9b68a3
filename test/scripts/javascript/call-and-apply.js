// A method through call and apply.
self.move.call(self, 100);
self.turn.apply(self, [90]);
print(time()); // expect: 2
