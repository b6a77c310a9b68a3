import type { Grid } from './grid.ts';

/** An entry of the heap is its estimate times this, plus its node. */
const NODES = 2 ** 21;

/**
 * A* from a goal outward, which goes on from where it stopped when another walker asks
 * ("reverse resumable A*"). So a crowd with one goal shares one search.
 *
 * A route never depends on who asked before. Before one is read, every node of every shortest
 * route is closed, and ties are broken by the order of the ways alone.
 */
export class Search {
  /** The cost from each node to the goal, plus 1. It is 0 until the node is reached, and negative until it is closed. */
  private readonly cost: Int32Array;
  private heap = new Float64Array(1024);
  private size = 0;
  /** The column and row of the node that the estimates are for. */
  private col = 0;
  private row = 0;

  /** `ends` holds the nodes from which the goal is in a straight line, and what that costs. `spare` gives up its memory. */
  constructor(
    private readonly grid: Grid,
    private readonly ends: ReadonlyMap<number, { readonly cost: number }>,
    spare?: Search,
  ) {
    this.cost = spare?.cost.length === grid.size ? spare.cost.fill(0) : new Int32Array(grid.size);
    for (const [node, { cost }] of ends) this.open(node, cost + 1);
  }

  /** The nodes of a shortest route from `start` to one of the ends, if there is one. */
  routeFrom(start: number): number[] | undefined {
    const { cost, ends } = this;
    const { ways, costs } = this.grid;
    if (cost[start] <= 0) this.reach(start);
    if (cost[start] <= 0) return undefined;
    const route = [start];
    for (let node = start, way = 0; ends.get(node)?.cost !== cost[node] - 1; route.push((node += ways[way]))) {
      const exits = this.grid.exits(node);
      // It keeps straight on for as long as it can.
      for (let other = 0; !((exits >> way) & 1) || !this.leadsOn(node, ways[way], costs[way]); other++) way = other;
    }
    return route;
  }

  private leadsOn(node: number, way: number, length: number): boolean {
    const next = this.cost[node + way];
    return next > 0 && next + length === this.cost[node];
  }

  private reach(start: number): void {
    const { cost, grid } = this;
    const { ways, costs } = grid;
    this.aimAt(start);
    while (this.size && !(cost[start] > 0 && this.heap[0] >= (cost[start] + 1) * NODES)) {
      const node = this.pop();
      if (cost[node] > 0) continue;
      const own = (cost[node] = -cost[node]);
      for (let way = 0, exits = grid.exits(node); exits; way++, exits >>= 1) {
        if (!(exits & 1)) continue;
        const next = node + ways[way];
        if (!cost[next] || own + costs[way] < -cost[next]) this.open(next, own + costs[way]);
      }
    }
  }

  /** Orders the open nodes by their estimates for a new start. */
  private aimAt(start: number): void {
    const { cost, heap, size } = this;
    this.col = start % this.grid.stride;
    this.row = (start - this.col) / this.grid.stride;
    this.size = 0;
    for (let i = 0; i < size; i++) {
      const node = nodeOf(heap[i]);
      if (cost[node] < 0) this.open(node, -cost[node]);
    }
  }

  private open(node: number, cost: number): void {
    const { stride, costs } = this.grid;
    const row = (node / stride) | 0;
    const across = Math.abs(node - row * stride - this.col);
    const down = Math.abs(row - this.row);
    const both = Math.min(across, down);
    const entry = (cost + both * costs[4] + (across - both) * costs[0] + (down - both) * costs[1]) * NODES + node;
    this.cost[node] = -cost;
    if (this.size === this.heap.length) {
      const grown = new Float64Array(this.size * 2);
      grown.set(this.heap);
      this.heap = grown;
    }
    const { heap } = this;
    let at = this.size++;
    for (let parent; at && heap[(parent = (at - 1) >> 1)] > entry; at = parent) heap[at] = heap[parent];
    heap[at] = entry;
  }

  private pop(): number {
    const { heap } = this;
    const first = heap[0];
    const size = --this.size;
    const last = heap[size];
    let at = 0;
    for (let child; (child = at * 2 + 1) < size; at = child) {
      if (child + 1 < size && heap[child + 1] < heap[child]) child++;
      if (heap[child] >= last) break;
      heap[at] = heap[child];
    }
    heap[at] = last;
    return nodeOf(first);
  }
}

const nodeOf = (entry: number): number => (entry - Math.floor(entry / NODES) * NODES) | 0;
