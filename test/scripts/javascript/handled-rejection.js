// A rejection that is handled is no fault.
async function f() {
  throw new Error('x');
}
try {
  await f();
} catch (e) {
  print(e.message); // expect: x
}
f().catch(() => print('y')); // expect: y
await Promise.allSettled([f()]);
