// Large prints that cannot be paused.
// stage: { limits: { memory: 2 ** 22 } }
function f() { const s = "x".repeat(1e5); for (let i = 0; ; i++) { print(s) } } f() // fault: /out of memory/
