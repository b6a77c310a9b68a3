// The limit: each agent's script as a plain generator, over typed arrays and a grid, with no sandbox and no queue.
import { alignment } from './plans.js';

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
