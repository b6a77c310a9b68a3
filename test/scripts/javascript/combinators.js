// Commands that are given to Promise's combinators run side by side.
await Promise.race([wait(1), wait(3)]);
print(time()); // expect: 1
await Promise.allSettled([wait(1), true ? wait(2) : 0]);
print(time()); // expect: 3
