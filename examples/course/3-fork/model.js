for (let i = 0; i < 3; i++) {
  step();
}
if (blocked('up')) {
  step('down');
  step('down');
} else {
  step('up');
  step('up');
}
