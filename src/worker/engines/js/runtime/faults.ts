import type { Port } from './port.ts';
import { show } from './show.ts';

/** Where a value was thrown or rejected. */
export interface Origin {
  readonly value: unknown;
  readonly place: number;
  readonly stack?: string;
  /** The script has caught it, so an equal value that turns up later is another one. */
  caught?: boolean;
  /** The places of the calls that it has since come out of. */
  callers?: readonly number[];
}

const MOST_CALLERS = 4;

/** Knows where errors come from. An Error's stack says so, unless the runtime made it; other values have none. */
export class Faults {
  /** The latest value that was thrown. A parked task and a rejected promise each keep theirs. */
  latest: Origin | undefined = undefined;
  /** The place of the latest call that the driver has seen. */
  place = 0;
  private readonly pinned = new WeakMap<object, number>();

  constructor(private readonly port: Port) {}

  /** Puts an error at a place, whatever its stack says. */
  pin<T>(error: T, place: number): T {
    if (place > 0 && error instanceof Error) this.pinned.set(error, place);
    return error;
  }

  /** A value that is thrown `again` keeps its first place. */
  thrown(value: unknown, place: number, again: boolean): unknown {
    if (again && this.latest && Object.is(this.latest.value, value)) {
      this.latest.caught = false;
      // The outermost calls are the ones to keep, since the script's own line is among them.
      this.latest.callers = [...(this.latest.callers ?? []).slice(1 - MOST_CALLERS), place];
    } else if (place > 0) this.latest = { value, place };
    return value;
  }

  caught(): void {
    if (this.latest) this.latest = { ...this.latest, caught: true };
  }

  originOf(value: unknown): Origin {
    if (this.latest && !this.latest.caught && Object.is(this.latest.value, value)) return this.latest;
    return { value, place: this.place, stack: value instanceof Error ? '' : new Error().stack };
  }

  /** Ends the script with an error that nothing caught. */
  fail(error: unknown): void {
    const { place, stack = '', callers = [] } = this.originOf(error);
    const pinned = this.pinned.get(error as object);
    const ownStack = error instanceof Error ? String(error.stack) : stack;
    this.port.fail(
      describe(error).slice(0, 4000),
      pinned ? '' : ownStack.slice(-20_000),
      pinned ?? place,
      place,
      ...callers,
    );
  }
}

function describe(error: unknown): string {
  try {
    if (!(error instanceof Error)) return show(error);
    return String(error.name === 'Error' ? error.message : `${error.name}: ${error.message}`);
  } catch {
    return 'an error that cannot be shown';
  }
}

export function cannotWait(name: string): Error {
  return new Error(
    `${name} waits, and JavaScript cannot wait in code that a constructor, getter, generator or built-in such as sort or toString has called. Call it from an ordinary function or method, or start it with void.`,
  );
}
