const MASK = 2 ** 18 - 1;

/**
 * A map by whole-number ids that mostly count upward. In a crowd, hashing costs more trips to
 * memory than the rest of a command, so an item is hashed only if its place in a plain array is taken.
 */
export class IdMap<T extends { readonly id: number }> {
  size = 0;
  private readonly front: (T | undefined)[] = [];
  private readonly rest = new Map<number, T>();

  get(id: number): T | undefined {
    const guess = this.front[id & MASK];
    return guess?.id === id ? guess : this.rest.get(id);
  }

  /** Most likely the item with this id, found without reading it. */
  guess(id: number): T | undefined {
    return this.front[id & MASK];
  }

  /** Its id must be new. */
  add(item: T): T {
    this.size++;
    if (this.front[item.id & MASK]) this.rest.set(item.id, item);
    else this.front[item.id & MASK] = item;
    return item;
  }

  delete(id: number): void {
    if (this.front[id & MASK]?.id === id) this.front[id & MASK] = undefined;
    else if (!this.rest.delete(id)) return;
    this.size--;
  }

  /** In the order of their ids. */
  values(): T[] {
    return [...this.front.filter((item) => !!item), ...this.rest.values()].sort((a, b) => a.id - b.id);
  }
}
