// AgentScript's side of each model, written as its own models are.
import { loadAgentScript } from './peer.js';
import { alignment, randomStream, scentFigures } from './plans.js';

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

const RADIANS = Math.PI / 180;

/** Its wolves do not see across the edges. */
export function wolves({ side, agents, rules }) {
  const random = randomStream(2);
  const model = worldOf(side);
  model.turtleBreeds('sheep wolves');
  const { patches, sheep, wolves: pack } = model;
  patches.cacheRect(1);
  patches.ask((patch) => (patch.grass = 0.5));
  for (const agent of agents) {
    (agent.kind === 'wolf' ? pack : sheep).createOne((animal) => {
      place(animal, agent);
      animal.energy = agent.energy;
    });
  }
  const graze = ({ patch }) => {
    const gain = patch.grass * rules.grassGain;
    patch.grass = 0;
    return gain;
  };
  const hunt = (wolf) => {
    const near = sheep.inPatchRect(wolf, 1, 1, true).filter((each) => wolf.distance(each) <= rules.reach);
    if (!near.length) return 0;
    near.minOneOf((each) => wolf.distance(each)).die();
    return rules.sheepGain;
  };
  const live = (breed, eat, births) => {
    // `ask` would skip the agent after each that dies.
    for (const animal of Array.from(breed)) {
      animal.theta += (random() * 100 - 50) * RADIANS;
      animal.forward(1);
      animal.energy += eat(animal) - 1;
      if (animal.energy <= 0) animal.die();
      else if (random() < births) {
        animal.energy /= 2;
        animal.hatch(1, breed, (young) =>
          Object.assign(young, { energy: animal.energy, theta: random() * 360 * RADIANS }),
        );
      }
    }
  };
  let steps = 0;
  const step = () => {
    steps += sheep.length + pack.length;
    patches.ask((patch) => (patch.grass = Math.min(1, patch.grass + rules.regrowth)));
    live(sheep, graze, rules.sheepBirths);
    live(pack, hunt, rules.wolfBirths);
  };
  return running(step, () => ({ steps, sheep: sheep.length, wolves: pack.length, grass: patches.sum('grass') }));
}

/** Its patches are given neighbours across the edges, so that the scent spreads as on the other sides. */
export function ants({ side, agents, rules: { smell, diffusion, evaporation } }) {
  const random = randomStream(2);
  const { turtles, patches } = worldOf(side);
  patches.ask((patch) => (patch.scent = 0));
  for (const agent of agents) turtles.createOne((ant) => place(ant, agent));
  const inWorld = (value) => ((value + 0.5 + side) % side) - 0.5;
  const around = [-1, 0, 1].flatMap((across) => [-1, 0, 1].map((down) => [across, down])).toSpliced(4, 1);
  patches.ask((patch) => {
    const value = around.map(([across, down]) => patches.patch(inWorld(patch.x + across), inWorld(patch.y + down)));
    Object.defineProperty(patch, 'neighbors', { value });
  });
  const sniff = ({ x, y, theta }, turning) => {
    const angle = theta + turning * RADIANS;
    return patches.patch(inWorld(x + Math.cos(angle) * smell), inWorld(y + Math.sin(angle) * smell)).scent;
  };
  let [steps, turns] = [0, 0];
  const walk = (ant) => {
    const left = sniff(ant, -45);
    const ahead = sniff(ant, 0);
    const right = sniff(ant, 45);
    const turning = ahead >= left && ahead >= right ? 0 : left > right ? -45 : 45;
    ant.theta += (turning + random() * 40 - 20) * RADIANS;
    ant.forward(1);
    steps++;
    if (turning) turns++;
  };
  const step = () => {
    turtles.ask(walk);
    turtles.ask((ant) => ant.patch.scent++);
    patches.diffuse('scent', diffusion);
    patches.ask((patch) => (patch.scent *= 1 - evaporation));
  };
  return running(step, () => ({ steps, turns, ...scentFigures(Array.from(patches, ({ scent }) => scent)) }));
}
