// stagecue: globals climb, altitude
while (true) {
  climb(3);
  move(4);
  climb(0.4 - altitude());
  turn(180);
}
