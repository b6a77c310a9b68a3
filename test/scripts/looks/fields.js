// The fields of an actor's looks have defaults, can be assigned, and reach other scripts.
// others: [{ name: 'b', visible: false, scale: 2, opacity: 0.5, layer: -3 }]
print(self.visible, self.scale, self.opacity, self.layer); // expect: true 1 1 0
const b = find('b');
print(b.visible, b.scale, b.opacity, b.layer); // expect: false 2 0.5 -3
[b.visible, b.scale, b.layer] = [true, 0.5, 4];
wait(0);
print(b.visible, b.scale, b.layer); // expect: true 0.5 4
for (let i = 0; i < 20; i++) self.opacity -= 0.05;
print(self.opacity); // expect: 0
self.opacity = 50; // fault: a: opacity must be a number from 0 to 1, got 50
