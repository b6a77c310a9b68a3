// define: { loot: { params: { chest: 'string' }, run() {} } }
loot(3) // fault: /^loot: chest must be text, got 3$/
