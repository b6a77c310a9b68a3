// An honest ten-million-step sum.
let s = 0;
for (let i = 1; i <= 1e7; i++) s += i;
function plain() {
  let t = 0;
  for (let i = 1; i <= 1e7; i++) t += i;
  return t;
}
print(s, plain()); // expect: 50000005000000 50000005000000
