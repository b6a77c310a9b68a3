// Implicit globals and globalThis.
count = 1;
count++;
globalThis.b = 2;
print(count, globalThis.count, b, typeof nope, { count }); // expect: 2 2 2 undefined { count: 2 }
print = 0;
console.log(print); // expect: 0
