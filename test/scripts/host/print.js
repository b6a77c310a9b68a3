// Print joins with a space.
print('a', 1, true, 'é😀');
// expect: a 1 true é😀
// expect: b
console.log('b');
print(); // expect: ""
