while (true) {
  for (const x of [408, 296]) {
    wait(1.5);
    moveTo(x, 360, 2, 'easeInOut');
  }
}
