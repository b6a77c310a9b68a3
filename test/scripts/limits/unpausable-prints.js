// Prints that cannot be paused are limited in number.
// stage: { limits: { backlog: 500 } }
// ignorePrints: true
function flood() {
  for (;;) print('x'); // fault: /limits\.backlog/
}
flood();
