import type { Command } from '../../shared/commands.ts';
import type { Limits } from '../../shared/values/limits.ts';
import type { Failure, Place } from '../../shared/values/mistake.ts';
import { Foreign, type Value } from '../../shared/values/values.ts';
import type { Wait } from './wait.ts';
import type { Links } from '../../shared/links.ts';

/**
 * A language implementation: one VM, holding many realms. Any exception that escapes a realm means
 * that the VM can no longer be trusted, and the worker is replaced.
 */
export interface Engine<Own extends Realm = Realm> {
  /** Steps that a script may run without a chance to pause, before it faults. */
  readonly patience: number;
  /** Offers a command to every realm, present and future. It replaces one of the same name. */
  define(command: Command): void;
  /** Throws a SourceError if the text does not compile. */
  compile(name: string, text: string): Program;
  /** `shared` says that more than one script will run in it. */
  openRealm(shared: boolean): Own;
  /** Takes up a task of the realm's, until it parks or ends. If `failed`, the value is a message to raise in the script. */
  resume(realm: Own, wait: Wait, failed: boolean, value: Value): void;
  /** No value will stand for this handle again. */
  forget?(handle: number): void;
}

export interface Program {
  /** With the debugger, the lines before which it can stop. */
  readonly stops: readonly number[];
  links(): Links;
  release(): void;
}

export interface Module {
  readonly file: string;
  /** Changes when the module, or one that it loads, is reloaded. */
  readonly key: string;
  readonly program: Program;
}

/** A set of globals, and the tasks that run in them. Each method returns when the task parks or ends. */
export interface Realm {
  bind(variable: string, value: Value): void;
  /** Runs a script, once the modules named in `preludes` have been loaded in this realm. */
  start(program: Program, preludes: readonly string[]): void;
  call(callback: Callback, args: readonly Value[]): void;
  /** Frees a task whose wait will never end. */
  abandon(wait: Wait): void;
  release(callback: Callback): void;
  close(): void;
}

/** A script's function, held by its engine under an id. */
export class Callback extends Foreign {
  constructor(readonly id: number) {
    super('a function');
  }
}

/** A list of actors, by their handles. A bird gets one on every tick, and as a Value each would be converted twice. */
export class ActorList {
  constructor(readonly handles: readonly number[]) {}
}

/** What comes of a script's call. */
export type Outcome = Value | ActorList | Wait;

/** What an engine may ask of the worker, on behalf of the script that is running. */
export interface Host {
  readonly limits: Limits;
  /** The handle of the running script's actor. */
  readonly self: number;
  /** Set when the script must end with this message, whatever it catches. */
  readonly fatalError: string | undefined;
  /** Whether the script has filled its queue, and should `suspend` as soon as it can. */
  readonly congested: boolean;

  /** Runs a command on the actor with this handle, or with 0 on the script's own. It may throw a Mistake. */
  call(command: Command, target: number, args: unknown[], place: Place): Outcome;
  /** Reads the field with this index in `handleFields`, as a call of `$get` does. */
  field(target: number, index: number): Value;
  /** Counts steps of work, and says whether the script should `suspend` as soon as it can. */
  spend(steps: number): boolean;
  /** Parks the whole process; the wait ends with `value` when it may go on. `place` is where it has been cut off. */
  suspend(value?: Value, place?: Place): Wait;
  condemn(message: string): void;
  /** Reports an error that the script did not catch. */
  fail(failure: Failure): void;
  /** Shows that the worker is alive. With a place, warns that what comes next may never return. */
  heartbeat(place?: Place): void;

  /** An actor's number inside this worker's VM. */
  handleOf(actor: bigint): number;
  actorOf(handle: number): bigint;
  random(): number;
  /** Finds and compiles a module. Throws a Mistake if there is none, or a SourceError. */
  module(name: string, from: string): Module;
}
