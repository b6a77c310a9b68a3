penDown();
move(100);
turn(90);
move(100);
turn(90);
move(100);
turn(90);
move(100);
