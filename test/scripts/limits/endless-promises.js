// An endless chain of promises is stopped.
function again() { Promise.resolve().then(again) } again() // fault: /cannot be paused/
