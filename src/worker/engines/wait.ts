import type { Value } from '../../shared/values/values.ts';

/** A unit of cancellation. Cancelling a task ends its waits, and those of the tasks it waits on. */
export class Task {
  /** What `onCancel` has given it, oldest first. Each wait ends only by being dropped. */
  tidyUps: Map<Wait, () => void> | undefined = undefined;
  private stopped = false;

  constructor(
    private readonly parent?: Task,
    /** It runs within `instantly`. */
    readonly atOnce: boolean = parent?.atOnce ?? false,
  ) {}

  get cancelled(): boolean {
    return this.stopped || (this.parent?.cancelled ?? false);
  }

  cancel(): void {
    this.stopped = true;
  }
}

/** The task of all that no script can cancel: top levels, timers and handlers. */
export const rootTask = new Task();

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

  /** Makes a new wait of one that has ended, and had no `onResult` or `onCancel`. */
  renew(id: number, task: Task): this {
    this.id = id;
    this.task = task;
    this.fiber = undefined;
    return this;
  }
}

/** A process's open waits. Nearly all processes have just one, and then no map is made. */
export class Waiter {
  firstWait: Wait | undefined = undefined;
  private otherWaits: Map<number, Wait> | undefined = undefined;

  get waitCount(): number {
    return (this.firstWait ? 1 : 0) + (this.otherWaits?.size ?? 0);
  }

  get waits(): Wait[] {
    return [...(this.firstWait ? [this.firstWait] : []), ...(this.otherWaits?.values() ?? [])];
  }

  addWait(wait: Wait): Wait {
    if (this.firstWait) (this.otherWaits ??= new Map()).set(wait.id, wait);
    else this.firstWait = wait;
    return wait;
  }

  takeWait(id: number): Wait | undefined {
    let wait = this.firstWait;
    if (wait?.id === id) this.firstWait = undefined;
    else if ((wait = this.otherWaits?.get(id))) this.otherWaits!.delete(id);
    return wait;
  }
}
