// A command waits when it is bound, stored, or given to call or apply.
const bound = self.move.bind(self, 100);
bound();
print(time()); // expect: 1
const stored = move;
stored(100);
self.move.call(self, 100);
move.apply(undefined, [100]);
Reflect.apply(move, undefined, [100]);
print(time()); // expect: 5
