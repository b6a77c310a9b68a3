const corners = [
  [380, 120],
  [380, 190],
  [120, 190],
  [120, 120],
];
while (true) {
  for (const [x, y] of corners) moveTo(x, y, 5);
}
