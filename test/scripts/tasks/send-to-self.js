// `send` on a script's own handle raises the event in itself.
on('x', (value) => print(value)); // expect: 1
self.send('x', 1);
