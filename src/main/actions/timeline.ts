import type { Action } from './action.ts';

const precedes = (a: Action, b: Action): boolean => a.due < b.due || (a.due === b.due && a.order < b.order);

/** The running actions that have an end, soonest first: a binary heap that can drop any member. */
export class Timeline {
  private readonly heap: Action[] = [];

  get first(): Action | undefined {
    return this.heap[0];
  }

  add(action: Action): void {
    this.settle(action, this.heap.push(action) - 1);
  }

  remove(action: Action): void {
    const index = action.heapIndex;
    if (index < 0) return;
    action.heapIndex = -1;
    const last = this.heap.pop()!;
    if (last !== action) this.settle(last, index);
  }

  private settle(action: Action, index: number): void {
    const { heap } = this;
    for (let parent; index > 0 && precedes(action, heap[(parent = (index - 1) >> 1)]); index = parent) {
      (heap[index] = heap[parent]).heapIndex = index;
    }
    for (let child; (child = index * 2 + 1) < heap.length; index = child) {
      if (child + 1 < heap.length && precedes(heap[child + 1], heap[child])) child++;
      if (!precedes(heap[child], action)) break;
      (heap[index] = heap[child]).heapIndex = index;
    }
    (heap[index] = action).heapIndex = index;
  }
}
