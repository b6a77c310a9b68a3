// What a script spawns counts toward its memory limit.
// stage: { limits: { memory: 2 ** 22 } }
const s = 'x'.repeat(1e5);
for (;;) spawn({ label: s }); // fault: /out of memory/
