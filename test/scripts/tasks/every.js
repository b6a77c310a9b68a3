// every keeps time while its function waits.
t = every(0.35, () => {
  print(time());
  // expect: 0.35
  // expect: 0.7
  // expect: 1.05
  wait(1);
});
after(1.1, () => {
  t.cancel();
});
after(0.1, () => {
  print('no');
}).cancel();
