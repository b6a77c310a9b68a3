// A function waits through another and through itself, in a script with no semicolons.
const go = (n) => n && (hop(), 1 + go(n - 1))
function hop() { return wait(1) }
print(go(3), time()) // expect: 3 3
