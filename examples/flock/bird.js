const RADIANS = Math.PI / 180;
// The world wraps, so the short way to a neighbour may cross an edge.
const gap = (difference, side) => difference - Math.round(difference / side) * side;

while (true) {
  const { x, y, heading } = self;
  const [alignment, cohesion] = [getParameter('alignment'), getParameter('cohesion')];
  let dx = Math.cos(heading * RADIANS);
  let dy = Math.sin(heading * RADIANS);
  // A bird heeds its six nearest. It flies their way, draws toward them, and shies from one that is too close.
  const others = nearby(getParameter('sight')).slice(0, 6);
  for (const other of others) {
    const [across, down] = [gap(other.x - x, 600), gap(other.y - y, 400)];
    const distance = Math.hypot(across, down) || 1;
    const pull = (distance < 12 ? -0.5 : cohesion) / distance;
    dx += (Math.cos(other.heading * RADIANS) * alignment + across * pull) / others.length;
    dy += (Math.sin(other.heading * RADIANS) * alignment + down * pull) / others.length;
  }
  self.heading = Math.atan2(dy, dx) / RADIANS + (Math.random() * 2 - 1) * getParameter('noise');
  move(8);
}
