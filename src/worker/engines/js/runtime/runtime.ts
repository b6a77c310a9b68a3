import { type Actor, Actors, handleOf } from './actors.ts';
import { AsyncIteration } from './async-iteration.ts';
import { installCallbacks } from './callbacks.ts';
import { type Body, type Fn, invoke, type Twin } from './calling.ts';
import { Commands } from './commands.ts';
import { Components, type Launch } from './components.ts';
import { createCue } from './cue.ts';
import { Debugging } from './debugging.ts';
import { Driver } from './driver.ts';
import { Faults } from './faults.ts';
import type { Frame } from './frame.ts';
import { Jobs } from './jobs.ts';
import { createLibrary, Globals } from './library.ts';
import { lockDown } from './lockdown.ts';
import { Modules } from './modules.ts';
import type { Port, Row, RuntimeSettings } from './port.ts';
import { Props } from './props.ts';
import { Queries } from './queries.ts';
import { type Names, Realms } from './realms.ts';
import { watchSlowBuiltIns } from './slow-built-ins.ts';
import { Twins } from './twins.ts';

/** The methods by which the worker enters the runtime with plain data. */
export const ENTRIES = [
  'names',
  'define',
  'unload',
  'bind',
  'start',
  'attach',
  'query',
  'call',
  'release',
  'close',
  'forget',
  'reset',
  'locate',
] as const satisfies readonly (keyof Runtime)[];
export type Entry = (typeof ENTRIES)[number];

/** All that runs beside the scripts, on either engine. A method that takes a realm's id runs until all is parked. */
export class Runtime {
  readonly actors: Actors;
  readonly driver: Driver;
  readonly realms = new Realms();
  private readonly faults: Faults;
  private readonly jobs: Jobs;
  private readonly commands: Commands;
  private readonly modules: Modules;
  private readonly components: Components;
  private readonly queries: Queries;
  private readonly debugging: Debugging;
  private readonly library: Names;
  private readonly cue: object;

  constructor(
    port: Port,
    { builtIns, fields, replaceableMembers, shallow }: RuntimeSettings,
    freeze: (object: object) => unknown = Object.freeze,
  ) {
    const { realms } = this;
    const faults = (this.faults = new Faults(port));
    const driver = (this.driver = new Driver(port, faults, (this.jobs = new Jobs(port, faults))));
    const iteration = new AsyncIteration(driver);
    const twins = new Twins(driver, iteration);
    const commands = (this.commands = new Commands(port, faults, driver, twins));
    const actors = (this.actors = new Actors(port, commands, realms, replaceableMembers));
    const props = new Props(commands, realms);
    const modules = (this.modules = new Modules(port, faults, driver, realms));
    const queries = (this.queries = new Queries(port, driver, commands, modules, realms));
    const debugging = (this.debugging = new Debugging(port, driver, realms));
    this.components = new Components({ actors, commands, driver, faults, modules, props, realms, twins });

    for (const row of builtIns) this.define(row);
    actors.addFields(fields, props);
    iteration.install((name, twin, style) => twins.builtIn(name, twin, style));
    const library = (this.library = createLibrary(port, commands, driver.promises, twins));
    this.addActorGlobals(library);
    const globals = new Globals(library, commands, realms);
    const parts = { debugging, driver, faults, globals, iteration, modules, port, queries, realms, twins };
    this.cue = createCue(parts, library, shallow);
    installCallbacks(driver);
    watchSlowBuiltIns(port);
    lockDown(library, [actors.kind, iteration.prototype], freeze);
  }

  /** The names of the built-ins. */
  names(): string[] {
    return Object.getOwnPropertyNames(this.library);
  }

  define(command: Row): void {
    if (this.commands.define(command)) this.actors.addCommand(command);
  }

  load(id: number, compiled: (cue: object) => Twin): void {
    this.modules.programs.set(id, compiled(this.cue));
  }

  unload(id: number): void {
    this.modules.programs.delete(id);
  }

  bind(realm: number, name: string, value: unknown): void {
    this.realms.id = realm;
    this.realms.globals[name] = value;
  }

  start(realm: number, program: number, ...preludes: string[]): void {
    const body = this.modules.programs.get(program)!.call(undefined);
    this.run(realm, preludes.length ? this.after(preludes, body) : body);
  }

  attach(realm: number, launch: Launch, ...preludes: string[]): void {
    this.run(realm, this.after(preludes, this.components.attach(launch)));
  }

  query(realm: number, id: number, kind: string, text: string, frame: number): void {
    const { components, debugging, queries, realms } = this;
    realms.id = realm;
    let body: Body;
    if (kind === 'evaluate') body = queries.evaluate(text, debugging.frames[frame]);
    else body = kind === 'state' ? components.states() : debugging.locals();
    this.run(realm, this.queries.answer(id, body, kind !== 'state'));
  }

  call(realm: number, callback: number, ...args: unknown[]): void {
    this.realms.id = realm;
    this.run(realm, invoke(this.realms.current.callbacks!.get(callback), args));
  }

  /** Takes up a task. If it `failed`, the value is a message to throw in it. */
  resume(realm: number, task: object, failed: boolean, value: unknown): void {
    this.realms.id = realm;
    if (failed) value = this.faults.pin(new Error(value as string), (task as Frame).place);
    this.driver.resume(task as Frame, failed, value);
    this.finish();
  }

  release(realm: number, callback: number): void {
    this.realms.release(realm, callback);
  }

  close(realm: number): void {
    this.realms.close(realm);
  }

  forget(handle: number): void {
    this.actors.forget(handle);
  }

  /** Forgets a script that was ended by force, and whatever still points into it. */
  reset(): void {
    this.driver.reset();
    this.debugging.reset();
    this.faults.latest = undefined;
  }

  /** The engine's stack, and the latest place. */
  locate(): [string, number] {
    return [new Error().stack ?? '', this.faults.place];
  }

  private run(realm: number, body: Body): void {
    this.realms.id = realm;
    this.faults.place = 0;
    this.driver.start(body);
    this.finish();
  }

  private finish(): void {
    const driver = this.driver;
    if (this.jobs.pending) this.jobs.drain();
    if (driver.onAction) this.debugging.finish();
    driver.suspended = false;
    driver.frame = this.faults.latest = undefined;
  }

  private *after(preludes: readonly string[], body: Body): Body {
    for (const name of preludes) yield* this.modules.load(name);
    return yield* body;
  }

  private addActorGlobals(library: Names): void {
    const { actors, components } = this;
    const component: Fn = (name: string) => components.find(actors.self, name);
    actors.addMethod('component', function (this: Actor, name: string) {
      return components.find(this, name);
    });
    Object.defineProperties(library, { self: { get: () => actors.self }, _R: { get: () => components.registry } });
    Object.assign(library, {
      component,
      GetMeta: (name: string) => (components.registry[name] ??= {}),
      isValid: (value: Actor) => !!handleOf(value) && !value.removed,
    });
  }
}
