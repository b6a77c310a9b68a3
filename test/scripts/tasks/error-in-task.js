// An error in a task is the actor's fault.
task(() => {
  wait(1);
  move('x'); // fault: /distance must be/
});
