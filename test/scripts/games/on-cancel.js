// A cancelled task's functions run, latest first. Those of one that has ended, and those withdrawn, do not.
const job = task(() => {
  all(() => onCancel(() => print('ended')));
  onCancel(() => print('withdrawn')).cancel();
  onCancel(() => print('first', time()));
  onCancel(() => (print('second'), wait(1), print('may wait')));
  wait(9);
});
wait(1);
job.cancel();
// expect: second
// expect: first 1
// expect: may wait
wait(2);
print(takeOver([self], () => (move(10), self.x))); // expect: 10
