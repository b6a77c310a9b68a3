// The limit: each agent's script as a plain generator, over typed arrays and a grid, with no sandbox and no queue.
import { alignment, randomStream, scentFigures } from './plans.js';

const wrapped = (value, size) => (value < 0 ? value + size : value >= size ? value - size : value);
const shortest = (gap, size) => (gap > size / 2 ? gap - size : gap < -size / 2 ? gap + size : gap);

/** Finds the points near a place on a torus. Each cell is a linked list, and is at least `radius` wide. */
class Grid {
  constructor(side, radius) {
    this.side = side;
    this.radius = radius;
    this.cells = Math.floor(side / radius);
    this.first = new Int32Array(this.cells ** 2);
    this.next = new Int32Array(0);
  }

  cellOf(value) {
    return Math.floor((value / this.side) * this.cells) % this.cells;
  }

  file(x, y, count) {
    [this.x, this.y] = [x, y];
    if (this.next.length < count) this.next = new Int32Array(count * 2);
    this.first.fill(-1);
    for (let i = 0; i < count; i++) {
      const cell = this.cellOf(y[i]) * this.cells + this.cellOf(x[i]);
      this.next[i] = this.first[cell];
      this.first[cell] = i;
    }
  }

  around(x, y, except) {
    const { cells, side, first, next, radius } = this;
    const [col, row, found] = [this.cellOf(x), this.cellOf(y), []];
    for (let down = -1; down <= 1; down++) {
      for (let across = -1; across <= 1; across++) {
        for (let i = first[wrapped(row + down, cells) * cells + wrapped(col + across, cells)]; i >= 0; i = next[i]) {
          const dx = shortest(this.x[i] - x, side);
          const dy = shortest(this.y[i] - y, side);
          if (dx * dx + dy * dy <= radius * radius && i !== except) found.push(i);
        }
      }
    }
    return found;
  }
}

const running = (step, finish) => ({
  advance(ticks) {
    for (let tick = 0; tick < ticks; tick++) step();
  },
  finish,
});

/** As on a stage, every bird sees the flock as it was when the tick began. */
export function flock({ side, agents, sight, stride, pull }) {
  const poses = () => ({
    x: Float64Array.from(agents, ({ x }) => x),
    y: Float64Array.from(agents, ({ y }) => y),
    heading: Float64Array.from(agents, ({ heading }) => (heading * Math.PI) / 180),
  });
  let [now, next, neighbours] = [poses(), poses(), 0];
  const grid = new Grid(side, sight);
  function* bird(self) {
    for (;;) {
      let dx = Math.cos(now.heading[self]);
      let dy = Math.sin(now.heading[self]);
      const others = grid.around(now.x[self], now.y[self], self);
      for (let i = 0; i < others.length; i++) {
        dx += Math.cos(now.heading[others[i]]) * pull;
        dy += Math.sin(now.heading[others[i]]) * pull;
      }
      neighbours += others.length;
      const heading = (next.heading[self] = Math.atan2(dy, dx));
      next.x[self] = wrapped(now.x[self] + Math.cos(heading) * stride, side);
      next.y[self] = wrapped(now.y[self] + Math.sin(heading) * stride, side);
      yield;
    }
  }
  const birds = agents.map((_, i) => bird(i));
  const step = () => {
    grid.file(now.x, now.y, birds.length);
    for (const each of birds) each.next();
    [now, next] = [next, now];
  };
  return running(step, () => ({ neighbours, alignment: alignment([...now.heading]) }));
}

const RADIANS = Math.PI / 180;
const cellOf = (side, x, y) => Math.floor(wrapped(y, side)) * side + Math.floor(wrapped(x, side));

function stride(agent, side, turning) {
  agent.heading += turning;
  agent.x = wrapped(agent.x + Math.cos(agent.heading * RADIANS), side);
  agent.y = wrapped(agent.y + Math.sin(agent.heading * RADIANS), side);
}

/** The sheep take their steps, and then the wolves. */
export function wolves({ side, agents, rules }) {
  const random = randomStream(2);
  const grass = new Float64Array(side * side).fill(0.5);
  const grid = new Grid(side, 2);
  grid.radius = rules.reach;
  const herds = { sheep: [], wolf: [] };
  let [x, y, steps] = [new Float64Array(0), new Float64Array(0), 0];
  function graze(sheep) {
    const cell = cellOf(side, sheep.x, sheep.y);
    const gain = grass[cell] * rules.grassGain;
    grass[cell] = 0;
    return gain;
  }
  function hunt(wolf) {
    const distance = (i) => Math.hypot(shortest(x[i] - wolf.x, side), shortest(y[i] - wolf.y, side));
    const prey = herds.sheep[grid.around(wolf.x, wolf.y).sort((a, b) => distance(a) - distance(b))[0]];
    if (!(prey?.energy > 0)) return 0;
    prey.energy = 0;
    return rules.sheepGain;
  }
  function* live(self) {
    const [eat, births] = self.kind === 'wolf' ? [hunt, rules.wolfBirths] : [graze, rules.sheepBirths];
    for (;;) {
      stride(self, side, random() * 100 - 50);
      self.energy += eat(self) - 1;
      if (self.energy > 0 && random() < births) {
        self.energy /= 2;
        add({ ...self, heading: random() * 360 });
      }
      yield;
    }
  }
  function add({ kind, x, y, heading, energy }) {
    const animal = { kind, x, y, heading, energy, life: undefined };
    animal.life = live(animal);
    herds[kind].push(animal);
  }
  agents.forEach(add);
  const step = () => {
    steps += herds.sheep.length + herds.wolf.length;
    for (let cell = 0; cell < grass.length; cell++) grass[cell] = Math.min(1, grass[cell] + rules.regrowth);
    for (const sheep of herds.sheep.slice()) sheep.life.next();
    const { length } = herds.sheep;
    if (x.length < length) [x, y] = [new Float64Array(length * 2), new Float64Array(length * 2)];
    for (let i = 0; i < length; i++) [x[i], y[i]] = [herds.sheep[i].x, herds.sheep[i].y];
    grid.file(x, y, length);
    for (const wolf of herds.wolf.slice()) wolf.life.next();
    for (const kind of ['sheep', 'wolf']) herds[kind] = herds[kind].filter(({ energy }) => energy > 0);
  };
  return running(step, () => ({
    steps,
    sheep: herds.sheep.length,
    wolves: herds.wolf.length,
    grass: grass.reduce((sum, value) => sum + value),
  }));
}

/** As on a stage, every ant smells the field as it was when the tick began. */
export function ants({ side, agents, rules: { smell, diffusion, evaporation } }) {
  const random = randomStream(2);
  const [scent, next] = [new Float64Array(side * side), new Float64Array(side * side)];
  let [steps, turns] = [0, 0];
  const sniff = ({ x, y, heading }, turning) => {
    const angle = (heading + turning) * RADIANS;
    return scent[cellOf(side, x + Math.cos(angle) * smell, y + Math.sin(angle) * smell)];
  };
  function* ant(self) {
    for (;;) {
      const left = sniff(self, -45);
      const ahead = sniff(self, 0);
      const right = sniff(self, 45);
      const turning = ahead >= left && ahead >= right ? 0 : left > right ? -45 : 45;
      stride(self, side, turning + random() * 40 - 20);
      next[cellOf(side, self.x, self.y)]++;
      steps++;
      if (turning) turns++;
      yield;
    }
  }
  const sums = new Float64Array(side + 2);
  const colony = agents.map((agent) => ant({ ...agent }));
  const step = () => {
    next.set(scent);
    for (const each of colony) each.next();
    for (let row = 0; row < side; row++) {
      const [above, here, below] = [-1, 0, 1].map((down) => wrapped(row + down, side) * side);
      for (let col = 0; col < side; col++) sums[col + 1] = next[above + col] + next[here + col] + next[below + col];
      [sums[0], sums[side + 1]] = [sums[side], sums[1]];
      for (let col = 0; col < side; col++) {
        const own = next[here + col];
        const around = sums[col] + sums[col + 1] + sums[col + 2] - own;
        scent[here + col] = (own * (1 - diffusion) + (around * diffusion) / 8) * (1 - evaporation);
      }
    }
  };
  return running(step, () => ({ steps, turns, ...scentFigures(scent) }));
}
