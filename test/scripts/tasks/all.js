// all waits for every function, and gives their results in order.
// expect: a b
print(
  ...all(
    () => {
      wait(2);
      return 'a';
    },
    () => 'b',
  ),
);
print(time()); // expect: 2
