// A wait that only shows when it runs.
const o = { move() {} };
[o, self].forEach((a) => a.move(1)) // fault: /for\.\.\.of/
