const RADIANS = Math.PI / 180;
const { sight, stride, pull, ticks } = self.props;
let seen = 0;
for (let tick = 0; tick < ticks; tick++) {
  let heading = self.heading * RADIANS;
  let dx = Math.cos(heading);
  let dy = Math.sin(heading);
  const others = nearby(sight);
  for (let i = 0; i < others.length; i++) {
    const theirs = others[i].heading * RADIANS;
    dx += Math.cos(theirs) * pull;
    dy += Math.sin(theirs) * pull;
  }
  seen += others.length;
  heading = Math.atan2(dy, dx);
  teleport(self.x + Math.cos(heading) * stride, self.y + Math.sin(heading) * stride, heading / RADIANS);
  wait(0);
}
self.props.seen = seen;
