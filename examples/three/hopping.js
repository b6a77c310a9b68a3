// stagecue: globals climb
while (true) {
  climb(3);
  move(4);
  climb(-3);
  turn(180);
}
