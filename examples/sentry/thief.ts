const den = { x: self.x, y: self.y };

function sneak(): void {
  moveTo(170, 150);
  for (;;) turn(360);
}

for (;;) {
  race(sneak, () => waitFor('caught'));
  say('I am going!', 0.5);
  teleport(den.x, den.y);
  wait(4);
}
