// Time is exact, and does not round to a tick.
wait(0.105);
print(time()); // expect: 0.105
move(1);
print(time()); // expect: 0.115
