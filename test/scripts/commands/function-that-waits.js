// A script's own function may wait.
function side() {
  move(100);
  turn(90);
}
for (let i = 0; i < 4; i++) side();
print(time(), self.x, self.y); // expect: 8 0 0
