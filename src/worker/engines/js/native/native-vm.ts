import { Mistake } from '../../../../shared/values/mistake.ts';
import { Foreign, Meter, setField, type Value } from '../../../../shared/values/values.ts';
import { ActorList, Callback, type Host, type Outcome } from '../../engine.ts';
import { Wait } from '../../wait.ts';
import { handleOf } from '../runtime/actors.ts';
import type { Fn } from '../runtime/calling.ts';
import { foreignKind } from '../runtime/crossing.ts';
import { PARKED, type Port } from '../runtime/port.ts';
import { type Entry, Runtime } from '../runtime/runtime.ts';
import { type Requests, runtimeSettings, type Vm } from '../vm.ts';
import { freeze } from './freeze.ts';

/** A worker's stack has room for several thousand calls. */
const SHALLOW = 500;
/** Thrown to unwind a script that has been ended. */
const ENDED = Object.freeze(new Error('the script has been ended'));

/** Runs scripts on the worker's own engine. They share its built-ins, which the runtime freezes. */
export class NativeVm implements Vm {
  readonly lineEnd = /[\n\r\u2028\u2029]/g;
  private readonly runtime: Runtime;
  private readonly evaluate: (code: string) => unknown = Reflect.get(globalThis, 'eval');
  /** An error of the worker's own, which a script must not be able to catch. */
  private wreck: [unknown] | undefined = undefined;

  constructor(
    private readonly host: Host,
    private readonly requests: Requests,
  ) {
    try {
      this.evaluate('');
    } catch (error) {
      throw new Error(`js: "native" needs a Content-Security-Policy that allows script-src 'unsafe-eval'`, {
        cause: error,
      });
    }
    // An error's place is that of the first frame in a script, and the runtime's frames come before it.
    Object.assign(Error, { stackTraceLimit: 30 });
    this.runtime = new Runtime(this.createPort(), runtimeSettings(SHALLOW), freeze);
  }

  load(program: number, code: string, name: string): { message: string; stack: string } | undefined {
    const { evaluate } = this;
    try {
      return void this.runtime.load(program, evaluate(`${code}\n//# sourceURL=${name}`) as never);
    } catch (error) {
      return { message: String(error), stack: '' };
    }
  }

  enter(entry: Entry, ...args: Value[]): unknown {
    try {
      return Reflect.apply(
        this.runtime[entry],
        this.runtime,
        args.map((arg) => this.toScript(arg)),
      );
    } catch (error) {
      return this.escaped(error);
    }
  }

  resume(realm: number, task: object, failed: boolean, value: Value): void {
    try {
      this.runtime.resume(realm, task, failed, this.toScript(value));
    } catch (error) {
      this.escaped(error);
    }
  }

  abandon(): void {}

  stop(): void {
    this.runtime.driver.ended = true;
  }

  begin(): void {}

  finish(): void {
    if (this.wreck) throw this.wreck[0];
  }

  private escaped(error: unknown): undefined {
    if (!this.requests.ended) throw error;
  }

  private createPort(): Port {
    const { requests, host } = this;
    /** Once the script has been ended, whatever would let it go on throws. */
    const unlessEnded =
      <Args extends unknown[], Result>(ask: (...args: Args) => Result) =>
      (...args: Args): Result => {
        const result = requests.ended ? undefined : ask.apply(requests, args);
        if (requests.ended) throw ENDED;
        return result as Result;
      };
    return {
      call: (command, target, args, place, task) => this.call(command, target, args, place, task),
      suspend: (task, at) => void (requests.suspend(at).fiber = task),
      self: () => host.self,
      field: (handle, index) => this.read(handle, index),
      random: () => host.random(),
      warn: () => requests.warn(),
      atLine: (place) => requests.atLine(place),
      spend: unlessEnded(requests.spend),
      called: unlessEnded(requests.called),
      module: unlessEnded(requests.module),
      evaluation: unlessEnded(requests.evaluation),
      fail: unlessEnded(requests.fail),
    };
  }

  private call(command: number, target: number, args: unknown[], place: number, task?: object): unknown {
    const { requests } = this;
    if (requests.ended) throw ENDED;
    for (let i = 0; i < args.length; i++) if (typeof args[i] !== 'number') args[i] = this.argument(command, args[i]);
    let result: Outcome;
    try {
      result = requests.command(command, target, args, place);
    } catch (error) {
      throw this.refusal(error);
    }
    if (requests.ended) throw ENDED;
    if (result instanceof ActorList) return result.handles.map((handle) => this.runtime.actors.with(handle));
    if (!(result instanceof Wait)) return this.toScript(result);
    result.fiber = task;
    return PARKED;
  }

  private read(handle: number, field: number): unknown {
    try {
      const value = this.requests.field(handle, field);
      return typeof value === 'number' ? value : this.toScript(value);
    } catch (error) {
      throw this.refusal(error);
    }
  }

  /** What a script is to be thrown for an error in the worker. */
  private refusal(error: unknown): Error {
    if (error instanceof Mistake) return new Error(error.message);
    this.wreck = [error];
    this.requests.end();
    return ENDED;
  }

  private argument(command: number, arg: unknown): unknown {
    if (typeof arg === 'function' && this.requests.isTask(command))
      return new Callback(this.runtime.realms.keep(arg as Fn));
    try {
      return this.toWorker(arg, new Meter(this.host.limits), 0);
    } catch (error) {
      throw error instanceof Mistake ? new Error(error.message) : error;
    }
  }

  private toWorker(value: unknown, meter: Meter, depth: number): unknown {
    meter.add(typeof value === 'string' ? value.length : 1, depth);
    const handle = handleOf(value);
    if (handle) return this.host.actorOf(handle);
    const kind = foreignKind(value);
    if (kind) return new Foreign(kind);
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return Array.from(value, (item) => this.toWorker(item, meter, depth + 1) ?? null);
    const record: Record<string, unknown> = {};
    for (const key of Object.keys(value)) {
      meter.add(key.length, depth);
      const item = this.toWorker(Reflect.get(value, key), meter, depth + 1);
      if (item !== undefined) setField(record, key, item);
    }
    return record;
  }

  private toScript(value: Value): unknown {
    if (typeof value === 'bigint') return this.runtime.actors.with(this.host.handleOf(value));
    if (typeof value !== 'object' || value === null) return value;
    const entries = Array.isArray(value) ? undefined : Object.entries(value);
    if (entries) return Object.fromEntries(entries.map(([key, item]) => [key, this.toScript(item)]));
    const list: unknown[] = [];
    for (const item of value as Value[]) list.push(this.toScript(item));
    return list;
  }
}
