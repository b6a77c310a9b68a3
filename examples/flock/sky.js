const birds = [];
for (let i = 0; i < getParameter('birds'); i++) {
  const pose = { x: Math.random() * 600, y: Math.random() * 400, heading: Math.random() * 360 };
  birds.push(spawn({ ...pose, script: 'bird.js', speed: 80, width: 11, height: 11 }));
}

// The order is 0 when the headings cancel out, and 1 when all the birds fly one way.
while (birds.length) {
  let [dx, dy] = [0, 0];
  for (const { heading } of birds) {
    dx += Math.cos((heading * Math.PI) / 180);
    dy += Math.sin((heading * Math.PI) / 180);
  }
  plotValue('order', Math.hypot(dx, dy) / birds.length);
  wait(0.25);
}
