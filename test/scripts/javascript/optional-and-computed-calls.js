// Optional and computed calls.
find('a')?.move(100);
find('b')?.move(100);
self['turn'](90);
print(time()); // expect: 2
