// An error that nobody awaits.
async function f() { wait(1)
null.x } // fault: /TypeError/
f(); wait(5)
