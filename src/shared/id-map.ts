const MASK = 2 ** 18 - 1;

/**
 * A map by whole-number ids that mostly count upward. In a crowd, hashing costs more trips to
 * memory than the rest of a command, so a plain array stands in front of it.
 */
export class IdMap<T extends { readonly id: number }> extends Map<number, T> {
  private readonly front: (T | undefined)[] = [];

  override get(id: number): T | undefined {
    const guess = this.front[id & MASK];
    return guess?.id === id ? guess : super.get(id);
  }

  add(item: T): void {
    this.set(item.id, (this.front[item.id & MASK] = item));
  }

  override delete(id: number): boolean {
    if (this.front[id & MASK]?.id === id) this.front[id & MASK] = undefined;
    return super.delete(id);
  }
}
