// stage: { limits: { memory: 2 ** 22 } }
const s = "x".repeat(1e5); for (let i = 0; ; i++) { spawn({ label: s }) } // fault: /out of memory/
