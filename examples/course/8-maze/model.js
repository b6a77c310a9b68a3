while (!atFlag()) {
  turn(90);
  while (blocked()) {
    turn(-90);
  }
  step();
}
