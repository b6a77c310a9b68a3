import type { CommandName } from '../../../../shared/commands.ts';
import { Style } from './conventions.ts';
import { type Body, type Fn, invoke, setCall } from './calling.ts';
import type { Driver } from './driver.ts';
import { cannotWait, type Faults } from './faults.ts';
import type { Port, Row } from './port.ts';
import { show } from './show.ts';
import type { Twins } from './twins.ts';

/** A command's present definition. The host may replace it, and a function that a script holds follows. */
interface Slot {
  command: Row;
  /** It is a read that needs no place and no driver. */
  isQuick: boolean;
}

/** The commands, as functions. */
export class Commands {
  readonly functions = Object.create(null) as Record<string, Fn>;
  private readonly slots = Object.create(null) as Record<string, Slot>;

  constructor(
    private readonly port: Port,
    private readonly faults: Faults,
    private readonly driver: Driver,
    private readonly twins: Twins,
  ) {}

  /** Returns whether scripts have a new function or method by it. */
  define(command: Row): boolean {
    const { name } = command;
    const known = this.slots[name];
    const wasTask = known?.command.kind === 'task';
    this.slots[name] = Object.assign(known ?? {}, { command, isQuick: command.kind === 'read' && !command.dear });
    if (known || command.hidden) return wasTask;
    const arranger = command.kind === 'task' ? this.arranger(name as CommandName) : undefined;
    this.functions[name] = Object.freeze(arranger ?? this.create(name));
    return true;
  }

  row(name: CommandName): Row {
    return this.slots[name].command;
  }

  /** Gives a command that does not wait. */
  give<Result = unknown>(name: CommandName, target: number, ...args: unknown[]): Result {
    return this.port.call(this.slots[name].command.index, target, args, this.faults.place) as Result;
  }

  /** Gives any command, from a twin. */
  giving(name: CommandName, target: number, ...args: unknown[]): Body {
    return this.driver.giving(this.slots[name].command, target, args);
  }

  /** A command's function. With `targetOf` it is a method, which finds its actor's handle in `this`. */
  create(name: string, targetOf?: (self: unknown) => number): Fn {
    const { port, faults, driver } = this;
    const slot = this.slots[name];
    const { [name]: fn } = {
      [name](...args: unknown[]): unknown {
        const { command } = slot;
        if (command.waits) throw cannotWait(name);
        const given = command.shows ? args.map(show) : args;
        return port.call(command.index, targetOf ? targetOf(this) : 0, given, faults.place);
      },
    };
    return setCall(fn, (self: unknown, ...args: unknown[]) => {
      if (slot.isQuick) return port.call(slot.command.index, targetOf ? targetOf(self) : 0, args, 0);
      return driver.give(slot.command, targetOf ? targetOf(self) : 0, slot.command.shows ? args.map(show) : args);
    });
  }

  /** Starts a task, timer or handler, and returns the way to cancel it. */
  start(name: CommandName, ...args: unknown[]): { cancel(): void } {
    const id = this.give(name, 0, ...args);
    return { cancel: () => void this.give('$cancel', 0, id) };
  }

  /** Runs `fn` as a task. */
  task(fn: unknown, ...rest: unknown[]): { cancel(): void } {
    const job = this.job(fn, (id, failed, value) =>
      failed ? this.faults.fail(value) : this.give('$finish', 0, id, false),
    );
    return this.start('task', job, ...rest);
  }

  /** The commands that take functions keep those functions' results and errors on this side. */
  private arranger(name: CommandName): Fn | undefined {
    if (name === 'task') return (fn, ...rest) => this.task(fn, ...rest);
    if (name === 'after' || name === 'every' || name === 'on') return (...args) => this.start(name, ...args);
    if (name === 'onCancel') return this.twins.builtIn(name, (...args) => this.onCancel(args));
    if (name !== 'all' && name !== 'race' && name !== 'instantly' && name !== 'takeOver') return undefined;
    return this.twins.builtIn(name, (...fns) => this.together(name, fns), Style.waits);
  }

  private *onCancel(args: unknown[]): Body {
    const isHosts = this.row('onCancel').kind !== 'task';
    return isHosts ? yield* this.giving('onCancel', 0, ...args) : this.start('onCancel', ...args);
  }

  private *together(name: CommandName, fns: unknown[]): Body {
    // The host may have a command of this name.
    if (this.row(name).kind !== 'task') return yield* this.giving(name, 0, ...fns);
    const values: unknown[] = [];
    const failures = new Set<unknown>();
    const jobs = fns.map((fn, index) =>
      this.job(fn, (id, failed, value) => {
        values[index] = value;
        if (failed) failures.add(index);
        this.give('$finish', 0, id, name === 'race' || failed);
      }),
    );
    const last = (yield* this.giving(name, 0, ...jobs)) as number;
    if (failures.has(last)) throw values[last];
    return name === 'all' ? values : values[last];
  }

  /** Wraps a function so that `done` hears what came of it, and of its promise if it returns one. */
  private job(fn: unknown, done: (id: number, failed: boolean, value: unknown) => void): unknown {
    if (typeof fn !== 'function') return fn;
    const { driver } = this;
    return this.callback((id: number) => settled(driver, fn as Fn, id, done));
  }

  /** A function that only the worker calls. */
  callback(twin: (value: never) => Body): Fn {
    return this.driver.callback(twin);
  }
}

function* settled(
  driver: Driver,
  fn: Fn,
  id: number,
  done: (id: number, failed: boolean, value: unknown) => void,
): Body {
  let value: unknown;
  try {
    value = yield* invoke(fn);
    if (driver.promises.is(value)) value = yield* driver.awaiting(value);
  } catch (error) {
    return done(id, true, error);
  }
  return done(id, false, value);
}
