penDown();
for (let i = 0; i < 5; i++) {
  move(200);
  turn(144);
}
