const RADIANS = Math.PI / 180;

while (true) {
  const alignment = getParameter('alignment');
  const cohesion = getParameter('cohesion');
  const others = nearby(getParameter('sight'));
  const heading = self.heading;
  let turning = (Math.random() * 2 - 1) * getParameter('noise');

  // A bird turns toward the way that its five nearest fly.
  const count = Math.min(5, others.length);
  for (let i = 0; i < count; i++)
    turning += (Math.sin((others[i].heading - heading) * RADIANS) * alignment) / RADIANS / count;

  // It shies from the nearest if that is too close, and otherwise draws toward the furthest. Both see across the edges.
  if (count) {
    const isCrowded = distanceTo(others[0]) < 10;
    const bearing = headingTo(others[isCrowded ? 0 : count - 1]) - heading;
    turning += (Math.sin(bearing * RADIANS) * (isCrowded ? -0.15 : cohesion)) / RADIANS;
  }
  self.heading = heading + turning;
  move(8);
}
