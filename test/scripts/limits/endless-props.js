for (let i = 0, s = 'x'.repeat(1e5); ; i++) self.props['k' + i] = s; // fault: /out of memory/
// Props count toward the memory limit. The engine knows no line for this, and gives the first.
// stage: { limits: { memory: 2 ** 22 } }
