const RADIANS = Math.PI / 180;
const cell = getParameter('cell');
const smell = getParameter('smell') * cell;
const sniff = (x, y, angle) =>
  getField('scent', x + Math.cos(angle * RADIANS) * smell, y + Math.sin(angle * RADIANS) * smell);
let steps = 0;
let turns = 0;
for (const ticks = getParameter('ticks'); steps < ticks; steps++) {
  let { x, y, heading } = self;
  const left = sniff(x, y, heading - 45);
  const ahead = sniff(x, y, heading);
  const right = sniff(x, y, heading + 45);
  const turning = ahead >= left && ahead >= right ? 0 : left > right ? -45 : 45;
  heading += turning + Math.random() * 40 - 20;
  teleport(x + Math.cos(heading * RADIANS) * cell, y + Math.sin(heading * RADIANS) * cell, heading);
  changeField('scent', 1);
  if (turning) turns++;
  wait(0);
}
self.props.steps = steps;
self.props.turns = turns;
