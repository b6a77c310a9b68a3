penDown();
for (let i = 0; i < 3; i++) {
  move(200);
  turn(120);
}
