penDown();
move(100);
turn(90);
