// A command with then does not wait.
move(100).then((r) => {
  wait(1);
  print(r, time()); // expect 2: true 2
});
print('first'); // expect 1: first
