for (let i = 0; i < 3; i++) {
  step();
}
step('up');
step('up');
