const LEAST_ROOM = 64;

/**
 * A map by whole-number ids that mostly count upward. A crowd does not fit the processor's cache, and hashing
 * takes three trips to memory where an array takes one. So each item is also kept at its id's place in an array.
 */
export class IdMap<T extends { readonly id: number }> extends Map<number, T> {
  private near = Array<T | undefined>(LEAST_ROOM);

  override get(id: number): T | undefined {
    const item = this.near[this.placeOf(id)];
    return item?.id === id ? item : super.get(id);
  }

  override set(id: number, item: T): this {
    super.set(id, item);
    this.near[this.placeOf(id)] = item;
    if (this.size > this.near.length) this.resize(this.near.length * 2);
    return this;
  }

  override delete(id: number): boolean {
    if (this.near[this.placeOf(id)]?.id === id) this.near[this.placeOf(id)] = undefined;
    const wasThere = super.delete(id);
    if (this.size * 8 < this.near.length && this.near.length > LEAST_ROOM) this.resize(this.near.length / 2);
    return wasThere;
  }

  private placeOf(id: number): number {
    return id & (this.near.length - 1);
  }

  private resize(room: number): void {
    this.near = Array<T | undefined>(room);
    for (const item of this.values()) this.near[this.placeOf(item.id)] = item;
  }
}
