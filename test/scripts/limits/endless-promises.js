const again = () => Promise.resolve().then(again); // fault: /cannot be paused/
again();
// An endless chain of promises is stopped. The engine knows no line for it, and gives the first.
