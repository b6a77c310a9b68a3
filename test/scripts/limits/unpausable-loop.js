// A loop that cannot be paused is stopped, whatever catches it.
function spin() {
  for (;;) {} // fault: /cannot be paused/
}
for (;;) {
  try {
    spin();
  } catch {}
}
