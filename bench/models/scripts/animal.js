const RADIANS = Math.PI / 180;
let { kind, energy, isYoung } = self.props;
const [cell, isWolf] = [getParameter('cell'), kind === 'wolf'];
const reach = getParameter('reach') * cell;
const gain = getParameter(isWolf ? 'sheepGain' : 'grassGain');
const births = getParameter(isWolf ? 'wolfBirths' : 'sheepBirths');
if (isYoung) wait(0);
while (true) {
  const heading = self.heading + Math.random() * 100 - 50;
  const x = self.x + Math.cos(heading * RADIANS) * cell;
  const y = self.y + Math.sin(heading * RADIANS) * cell;
  teleport(x, y, heading);
  if (!isWolf) energy += takeField('grass', 1) * gain;
  else if (findNearest('sheep', reach)?.claim()) energy += gain;
  if (--energy <= 0) break;
  if (Math.random() < births) {
    energy /= 2;
    spawn({
      script: 'animal.js',
      tags: [kind],
      props: { kind, energy, isYoung: true },
      x,
      y,
      heading: Math.random() * 360,
    });
  }
  wait(0);
}
remove();
