// A loop that cannot be paused, whatever catches it.
function spin() {
for (;;) {} } for (;;) try { spin() } catch {} // fault: /cannot be paused/
