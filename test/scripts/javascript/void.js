// A command after void does not wait.
void move(100);
print(time()); // expect: 0
wait(0.5);
print(self.x); // expect: 50
