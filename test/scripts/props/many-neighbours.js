// A script may hold parts of any number of actors' props.
// others: Array.from({ length: 300 }, (_, i) => ({ name: `n${i}`, props: { at: { x: i } } }))
const held = Array.from({ length: 300 }, (_, i) => find(`n${i}`).props.at);
find('n1').props.at = { x: -1 };
[held[0].x, held[1].x] = [1000, 2000];
wait(0);
const sum = held.reduce((total, { x }) => total + x, 0);
print(sum, find('n0').props.at.x, find('n1').props.at.x); // expect: 47849 1000 -1
