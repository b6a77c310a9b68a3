// Handlers run in the order in which they were made.
on('e', () => {
  print(1);
  // expect 1: 1
  // expect 3: 1
});
h = on('e', () => {
  print(2); // expect 2: 2
  h.cancel();
});
send(self, 'e');
send(self, 'e');
