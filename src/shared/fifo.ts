/** A queue whose `shift` stays quick however long it grows. */
export class Fifo<T> {
  private items: (T | undefined)[] = [];
  private head = 0;

  get length(): number {
    return this.items.length - this.head;
  }

  push(item: T): void {
    this.items.push(item);
  }

  peek(): T | undefined {
    return this.items[this.head];
  }

  shift(): T | undefined {
    if (this.head === this.items.length) return undefined;
    const item = this.items[this.head];
    this.items[this.head++] = undefined;
    if (this.head > 64 && this.head * 2 >= this.items.length) {
      this.items = this.items.slice(this.head);
      this.head = 0;
    }
    return item;
  }

  list(): T[] {
    return this.items.slice(this.head) as T[];
  }

  sort(compare: (a: T, b: T) => number): void {
    this.rearrange((items) => items.sort(compare));
  }

  rearrange(arrange: (items: T[]) => T[]): void {
    if (this.length < 2) return;
    this.items = arrange(this.list());
    this.head = 0;
  }
}
