// A script's own method named move.
class Piece {
  move(n) {
    this.n = n;
  }
}
const p = new Piece();
[1].forEach((n) => p.move(n));
function go(a) {
  a.move(100);
}
go(self);
print(p.n, time()); // expect: 1 1
