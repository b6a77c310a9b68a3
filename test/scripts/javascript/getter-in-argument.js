// An argument is read while its command is being given, and reading it may give others, or throw.
const spec = {
  get name() {
    print('read', self.x); // expect: read 0
    return `child${nearby(1).length}`;
  },
};
print(spawn(spec).name); // expect: child0
try {
  spawn({
    get name() {
      throw new RangeError('no name');
    },
  });
} catch (error) {
  print(error.name, error.message); // expect: RangeError no name
}
move(NaN); // fault: move: distance must be a number, got NaN
