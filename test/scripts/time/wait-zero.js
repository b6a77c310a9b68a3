// wait(0) lasts one tick.
for (let i = 1; i <= 60; i++) {
  wait(0);
}
print(time()); // expect: 1
