// Zero commands complete.
move(0);
turn(0);
print(time()); // expect: 0
wait(0);
print(time() > 0.016, time() < 0.017); // expect: true true
