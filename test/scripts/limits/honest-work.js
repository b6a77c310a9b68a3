// Honest work finishes.
const t = Array.from({ length: 5000 }, (_, i) => (i * 7919) % 5000).sort((a, b) => b - a);
let n = 0;
for (let i = 0; i < 5e6; i++) n++;
print(t[0], t[4999], n); // expect: 4999 0 5000000
