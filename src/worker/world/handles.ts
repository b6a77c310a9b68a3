/** Ids from 1 to here are their own handles. The ids of actors that scripts spawn are negative, and too long for one. */
const DIRECT = 2 ** 29;

const isDirect = (id: number): boolean => id > 0 && id < DIRECT;

/** Gives each actor id the whole number that stands for it in a VM. It fits a 32-bit pointer, and is never 0. */
export class Handles {
  private readonly byId = new Map<number, number>();
  private readonly ids = new Map<number, number>();
  private last = DIRECT;

  of(id: number): number {
    if (isDirect(id)) return id;
    let handle = this.byId.get(id);
    if (!handle) {
      this.byId.set(id, (handle = ++this.last));
      this.ids.set(handle, id);
    }
    return handle;
  }

  /** 0, which is no actor's id, if the handle has been forgotten. */
  idOf(handle: number): number {
    return handle < DIRECT ? handle : (this.ids.get(handle) ?? 0);
  }

  /** Returns the handle that a VM may still have for it, or 0 if it never had one. */
  forget(id: number): number {
    if (isDirect(id)) return id;
    const handle = this.byId.get(id) ?? 0;
    this.byId.delete(id);
    this.ids.delete(handle);
    return handle;
  }
}
