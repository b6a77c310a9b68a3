// Prints that cannot be paused.
// stage: { limits: { backlog: 500 } }
function f() { for (;;) print("x") } f() // fault: /limits\.backlog/
