// Motion and sight cross the edges of a world that wraps.
// stage: { wrap: { width: 200, height: 100 } }
// others: [{ name: 'corner', x: -2, y: 297 }, { name: 'middle', x: 100, y: 50 }]
print(find('corner').x, find('corner').y); // expect: 198 97
teleport(201, -99);
print(self.x, self.y); // expect: 1 1
print(nearby(4.9).length, nearby(5).length, nearby(1e9).length, nearby(1e9)[0].name); // expect: 0 1 2 corner
after(2.5, () => print(self.x, nearby(60).length)); // expect: 51 1
move(450);
print(self.x, time()); // expect: 51 4.5
moveTo(191, 1);
print(self.x, time()); // expect: 191 5.1
self.x = 400;
print(self.x, spawn({ x: -10 }).x); // expect: 0 190
