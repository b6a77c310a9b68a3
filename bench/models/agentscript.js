// AgentScript's side of each model, written as its own models are.
import { loadAgentScript } from './peer.js';
import { alignment } from './plans.js';

const { Model } = await loadAgentScript();

/** Its patches are centred on whole numbers, so its world starts at -0.5. */
const worldOf = (side) => new Model({ minX: 0, maxX: side - 1, minY: 0, maxY: side - 1 });

function place(turtle, { x, y, heading }) {
  turtle.setxy(x - 0.5, y - 0.5);
  turtle.theta = (heading * Math.PI) / 180;
}

const running = (step, finish) => ({
  advance(ticks) {
    for (let tick = 0; tick < ticks; tick++) step();
  },
  finish,
});

/** Its birds fly across the edges, but do not see across them. */
export function flock({ side, agents, sight, stride, pull }) {
  const { turtles, patches } = worldOf(side);
  patches.cacheRect(sight);
  for (const agent of agents) turtles.createOne((bird) => place(bird, agent));
  let neighbours = 0;
  const fly = (bird) => {
    let [dx, dy] = [Math.cos(bird.theta), Math.sin(bird.theta)];
    const others = turtles.inRadius(bird, sight, false);
    for (let i = 0; i < others.length; i++) {
      dx += Math.cos(others[i].theta) * pull;
      dy += Math.sin(others[i].theta) * pull;
    }
    neighbours += others.length;
    bird.theta = Math.atan2(dy, dx);
    bird.forward(stride);
  };
  return running(
    () => turtles.ask(fly),
    () => ({ neighbours, alignment: alignment(Array.from(turtles, ({ theta }) => theta)) }),
  );
}
