// An endless chain of promises.
function f() { Promise.resolve().then(f) } f() // fault: /cannot be paused/
