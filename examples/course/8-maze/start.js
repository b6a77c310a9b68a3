while (!atFlag() && !blocked()) {
  step();
}
