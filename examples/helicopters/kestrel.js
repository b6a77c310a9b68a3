// JavaScript: draw a star. No await is needed.
function point(size) {
  move(size);
  turn(144);
}

while (true) {
  for (let i = 0; i < 5; i++) point(300);
  say('A star!', 1.5);
}
