let steps = 0;
for (let tick = 0; tick < getParameter('ticks'); tick++) {
  steps += countActors('sheep') + countActors('wolf');
  growField('grass', getParameter('regrowth'), 1);
  wait(0);
}
self.props.work = { steps, sheep: countActors('sheep'), wolves: countActors('wolf'), grass: sumField('grass') };
