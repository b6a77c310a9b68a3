import type { Action } from './action.ts';
import { Heap } from './heap.ts';

/** Pages to a second, and in all. */
const RATE = 4096;
const PAGES = 8192;

/**
 * The running actions that have an end. Those due in the next two seconds are filed unsorted, on a
 * page for each quarter of a millisecond. A page goes into the heap only when its time comes, so a crowd
 * does not make the heap deep. A filed action's seat is -2 minus its place on its page.
 *
 * With the heap alone, 100,000 patrols take the main thread 1.5 times as long.
 */
export class Agenda {
  private readonly heap = new Heap();
  /** A page keeps its room, and so its count is apart. */
  private readonly pages = Array<(Action | undefined)[]>(PAGES);
  private readonly counts = new Int32Array(PAGES);
  private filed = 0;
  /** All the pages before this one are in the heap. */
  private cursor = 0;

  get isEmpty(): boolean {
    return !this.filed && !this.heap.first;
  }

  /** The first action, if it is due by `time`. Time never goes back. */
  dueBy(time: number): Action | undefined {
    const last = Math.floor(time * RATE);
    let { first } = this.heap;
    while (this.cursor <= last && this.filed && !(first && first.due * RATE < this.cursor)) {
      this.turnPage();
      ({ first } = this.heap);
    }
    if (!this.filed) this.cursor = last + 1;
    return first && first.due <= time ? first : undefined;
  }

  /** Its `due` must not change until it is removed. */
  add(action: Action): void {
    const ahead = action.due * RATE - this.cursor;
    if (ahead < 0 || ahead >= PAGES - 1) return this.heap.add(action);
    const page = pageOf(action);
    const place = this.counts[page]++;
    (this.pages[page] ??= [])[place] = action;
    action.seat = -2 - place;
    this.filed++;
  }

  remove(action: Action): void {
    if (action.seat > -2) return this.heap.remove(action);
    const page = pageOf(action);
    const actions = this.pages[page];
    const last = actions[--this.counts[page]]!;
    actions[-2 - (last.seat = action.seat)] = last;
    actions[this.counts[page]] = undefined;
    action.seat = -1;
    this.filed--;
  }

  private turnPage(): void {
    const page = this.cursor++ & (PAGES - 1);
    const actions = this.pages[page];
    for (let i = 0; i < this.counts[page]; i++) {
      this.heap.add(actions[i]!);
      actions[i] = undefined;
    }
    this.filed -= this.counts[page];
    this.counts[page] = 0;
  }
}

const pageOf = ({ due }: Action): number => Math.floor(due * RATE) & (PAGES - 1);
