function polygon(sides) {
  for (let i = 0; i < sides; i++) {
    move(80);
    turn(360 / sides);
  }
}

penDown();
polygon(3);
polygon(4);
polygon(6);
