// An error in all cancels the rest, and can be caught.
try {
  all(
    () => move(500),
    () => {
      wait(1);
      throw 'x';
    },
  );
} catch (e) {
  print(false, e); // expect: false x
}
wait(1);
print(self.x); // expect: 100
