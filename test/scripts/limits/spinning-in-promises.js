// Spinning inside promises.
function spin() { for (;;); } for (;;) new Promise(spin) // fault: /cannot be paused/
