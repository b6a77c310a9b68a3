// Only the first claim of an actor is true, and none takes time.
// others: [{ name: 'sheep' }]
const sheep = find('sheep');
const grab = () => sheep.claim();
print(...all(grab, grab)); // expect: true false
print(sheep.removed, sheep.claim(), time()); // expect: true false 0
