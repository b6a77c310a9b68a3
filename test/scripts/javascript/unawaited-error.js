// An error that nobody awaits is still a fault.
async function f() {
  wait(1);
  null.x; // fault: /TypeError/
}
f();
wait(5);
