function polygon(sides) {
  for (let i = 0; i < sides; i++) {
    move(80);
    turn(90);
  }
}

penDown();
polygon(4);
