for (let tick = 0; tick < getParameter('ticks'); tick++) {
  diffuseField('scent', getParameter('diffusion'));
  decayField('scent', getParameter('evaporation'));
  wait(0);
}
