import type { Fn, Variable } from './calling.ts';

export type Names = Record<string, unknown>;

/** Reads, or with `writes` assigns, one of a script's top-level names. */
export type Access = (name: string, writes?: boolean, value?: unknown) => unknown;

export interface ModuleRecord {
  readonly exports: Names;
  readonly importer?: ModuleRecord;
  /** The free names of a text that the host evaluates. */
  readonly globals?: Names;
  /** A promise of its end, while it runs. */
  loading?: object;
  failure?: [unknown];
}

/** All that the runtime keeps for a realm. Most scripts need none of it, so each part is made on first use. */
export interface RealmState {
  globals?: Names;
  globalThis?: object;
  modules?: Map<string, ModuleRecord>;
  callbacks?: Map<number, Fn>;
  /** The names of the latest scripts, each between spaces, and the way to them. */
  scopes?: [string, Access][];
  registry?: Record<string, Names>;
  /** Each actor's components, by name. */
  instances?: Map<unknown, Map<string, Names>>;
  /** The stand-ins for props, by their hold. */
  holders?: Map<number, object[]>;
  /** For each actor that the debugger has stopped, by its handle: the variables of each call. */
  stops?: Map<number, Map<string, Variable>[]>;
}

export class Realms {
  /** The id of the realm that runs. */
  id = 0;
  private readonly states = new Map<number, RealmState>();
  private lastCallback = 0;

  get current(): RealmState {
    let state = this.states.get(this.id);
    if (!state) this.states.set(this.id, (state = {}));
    return state;
  }

  get globals(): Names {
    return (this.current.globals ??= Object.create(null) as Names);
  }

  /** Holds a function for the worker, and returns its id. */
  keep(fn: Fn): number {
    (this.current.callbacks ??= new Map()).set(++this.lastCallback, fn);
    return this.lastCallback;
  }

  release(id: number, callback: number): void {
    this.states.get(id)?.callbacks?.delete(callback);
  }

  close(id: number): void {
    this.states.delete(id);
  }
}
