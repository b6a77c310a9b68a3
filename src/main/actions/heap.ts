import type { Action } from './action.ts';

/** An entry of the heap is its due time, its order, and its action's seat. */
const STRIDE = 3;
/** With four children to an entry, a sift makes half as many trips to memory as with two. */
const CHILDREN = 4;

/**
 * Actions by their due time, and then by their order: a heap that can drop any member.
 * It is all numbers, so that sifting does not touch the actions.
 */
export class Heap {
  private heap = new Float64Array(64 * STRIDE);
  private size = 0;
  /** By seat: the action, and where it is in the heap. */
  private readonly actions: (Action | undefined)[] = [];
  private readonly places: number[] = [];
  private readonly freeSeats: number[] = [];

  get first(): Action | undefined {
    return this.size ? this.actions[this.heap[2] | 0] : undefined;
  }

  add(action: Action): void {
    if (this.size * STRIDE === this.heap.length) {
      const grown = new Float64Array(this.heap.length * 2);
      grown.set(this.heap);
      this.heap = grown;
    }
    const seat = (action.seat = this.freeSeats.pop() ?? this.actions.length);
    this.actions[seat] = action;
    this.sift(this.size++, action.due, action.sequence, seat);
  }

  remove(action: Action): void {
    const { seat } = action;
    if (seat < 0) return;
    action.seat = -1;
    this.actions[seat] = undefined;
    this.freeSeats.push(seat);
    const { heap } = this;
    const last = --this.size * STRIDE;
    if (this.places[seat] < this.size) this.sift(this.places[seat], heap[last], heap[last + 1], heap[last + 2] | 0);
  }

  /** Moves a hole up or down until this entry belongs in it. */
  private sift(index: number, due: number, order: number, seat: number): void {
    const { heap, size } = this;
    for (let parent; index > 0 && !this.precedes((parent = ((index - 1) / CHILDREN) | 0), due, order); index = parent)
      this.move(parent, index);
    for (let child; (child = index * CHILDREN + 1) < size; index = child) {
      for (let next = child + 1, end = Math.min(size, child + CHILDREN); next < end; next++)
        if (this.precedes(next, heap[child * STRIDE], heap[child * STRIDE + 1])) child = next;
      if (!this.precedes(child, due, order)) break;
      this.move(child, index);
    }
    this.put(index, due, order, seat);
  }

  private precedes(index: number, due: number, order: number): boolean {
    const own = this.heap[index * STRIDE];
    return own < due || (own === due && this.heap[index * STRIDE + 1] < order);
  }

  private move(from: number, to: number): void {
    const { heap } = this;
    this.put(to, heap[from * STRIDE], heap[from * STRIDE + 1], heap[from * STRIDE + 2] | 0);
  }

  private put(index: number, due: number, order: number, seat: number): void {
    const { heap } = this;
    heap[index * STRIDE] = due;
    heap[index * STRIDE + 1] = order;
    heap[index * STRIDE + 2] = seat;
    this.places[seat] = index;
  }
}
