// Garbage is not counted against the limit.
// stage: { limits: { memory: 2 ** 20 } }
for (let i = 0; i < 3e5; i++) {
  const t = [i, {}];
  t.push(t);
}
print('ok'); // expect: ok
