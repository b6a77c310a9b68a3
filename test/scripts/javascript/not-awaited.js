// An async function that is not awaited.
async function f() {
  move(100);
  print('f', time()); // expect 2: f 1
}
f();
print('main', time()); // expect 1: main 0
