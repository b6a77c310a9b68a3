// Zero moves in a row.
for (let i = 1; i <= 50; i++) {
  move(0);
}
print(time()); // expect: 0
