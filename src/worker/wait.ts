import type { Value } from '../shared/values.ts';

/** A unit of cancellation. Cancelling a task ends its waits, and those of the tasks it waits on. */
export class Task {
  private stopped = false;

  constructor(private readonly parent?: Task) {}

  get cancelled(): boolean {
    return this.stopped || (this.parent?.cancelled ?? false);
  }

  cancel(): void {
    this.stopped = true;
  }
}

/** Something that a task is parked on. It ends once: resumed or abandoned. */
export class Wait {
  /** Whatever the engine needs to take the script up again. */
  fiber: unknown = undefined;
  /** Runs in place of the script when the result comes. Timers use it. */
  onResult: ((value: Value) => void) | undefined = undefined;
  onCancel: (() => void) | undefined = undefined;

  /** `id` is the command's ticket, or below 0 for a wait that the main thread knows nothing of. */
  constructor(
    public id: number,
    public task: Task,
  ) {}
}

/** A process's open waits. Nearly all processes have just one, and then no map is made. */
export class Waits {
  first: Wait | undefined = undefined;
  private others: Map<number, Wait> | undefined = undefined;

  get size(): number {
    return (this.first ? 1 : 0) + (this.others?.size ?? 0);
  }

  add(wait: Wait): Wait {
    if (this.first) (this.others ??= new Map()).set(wait.id, wait);
    else this.first = wait;
    return wait;
  }

  take(id: number): Wait | undefined {
    let wait = this.first;
    if (wait?.id === id) this.first = undefined;
    else if ((wait = this.others?.get(id))) this.others!.delete(id);
    return wait;
  }

  list(): Wait[] {
    return [...(this.first ? [this.first] : []), ...(this.others?.values() ?? [])];
  }
}
