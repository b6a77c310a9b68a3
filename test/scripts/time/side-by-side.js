// Commands on one property take turns, and others run side by side.
await Promise.all([move(100), turn(90)]);
print(time()); // expect: 2
await Promise.all([moveTo(0, 0, 1), turn(90)]);
print(time()); // expect: 3
