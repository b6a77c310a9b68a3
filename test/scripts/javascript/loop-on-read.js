// A loop's condition sees each move.
while (self.x < 50) move(10);
print(self.x); // expect: 50
