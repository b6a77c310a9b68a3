// Directing another.
// actor: { directs: false }
// others: [{ name: 'b' }]
find("b").move(1) // fault: /may not direct others/
