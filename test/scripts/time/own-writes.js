// A script sees its own writes at once.
teleport(5, 6, -90);
print(self.x, self.y, self.heading); // expect: 5 6 270
self.speed = 50;
print(self.speed); // expect: 50
move(100);
print(self.x, self.y, time()); // expect: 5 -94 2
