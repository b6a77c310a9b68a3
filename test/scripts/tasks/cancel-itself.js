// A task can cancel itself.
t = task(() => {
  t.cancel();
  print('on'); // expect: on
  wait(1);
  print('no');
});
