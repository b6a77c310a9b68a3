// An easing and a curve are in the right place half way.
task(() => {
  moveTo(100, 0, 2, 'easeIn');
  curveTo(100, 100, 0, 100, 2);
});
wait(1);
print(self.x); // expect: 25
wait(2);
print(self.x, self.y); // expect: 75 75
