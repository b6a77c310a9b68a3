import { PASSES } from './conventions.ts';
import type { AsyncIteration } from './async-iteration.ts';
import { type Body, ENTERED, type Fn, type Note } from './calling.ts';
import type { Debugging } from './debugging.ts';
import type { Driver } from './driver.ts';
import type { Faults } from './faults.ts';
import type { Globals } from './library.ts';
import { overriding } from './lockdown.ts';
import { addExports, type Modules, reexport } from './modules.ts';
import type { Port } from './port.ts';
import type { Queries } from './queries.ts';
import type { Names, Realms } from './realms.ts';
import type { Twins } from './twins.ts';

interface Parts {
  readonly debugging: Debugging;
  readonly driver: Driver;
  readonly faults: Faults;
  readonly globals: Globals;
  readonly iteration: AsyncIteration;
  readonly modules: Modules;
  readonly port: Port;
  readonly queries: Queries;
  readonly realms: Realms;
  readonly twins: Twins;
}

type Place = number | Note;

/** Stands in for a function that is not there, until the call's arguments have been worked out. */
function missing(name?: string): object {
  const call = (): never => {
    throw new TypeError(name ? `${name} is not a function` : 'not a function');
  };
  return { call, $cueCall: call };
}

/** All that compiled code calls, under the name `$cue`, which the compiler forbids scripts to use. */
export function createCue(parts: Parts, library: Names, shallow: number): object {
  const { debugging, driver, faults, globals, iteration, modules, port, queries, realms, twins } = parts;
  const { Promise } = driver.promises;
  return {
    // Calls. Those that take a place and return it leave a request, which the twin then yields for.
    entered: ENTERED,
    shallow,
    missing,
    list: (...args: unknown[]) => args,
    at: (place: number) => (faults.place = place),
    enter: (body: Body, place: Place) => (driver.enter(body, 0), place),
    finish: (body: Body) => (driver.enter(body, 0), driver.finish()),
    detach: (place: Place) => (driver.detach(), place),
    detached(result: unknown, place: number): unknown {
      if (result !== ENTERED) return result;
      faults.place = place;
      driver.detach();
      return driver.finish();
    },
    promised: (value: Names | undefined, method: string) => (value?.[method] ? value : Promise.resolve(value)),

    // Functions.
    overriding,
    twin: twins.make.bind(twins),
    methods: twins.methods.bind(twins),
    privateMethod: twins.privateMethod.bind(twins),
    newTarget: twins.newTarget.bind(twins),
    accessors: (get: Fn, set: Fn) =>
      new Proxy({}, { get: (_, key) => get(key), set: (_, key, value) => (set(key, value), true) }),

    // Control flow.
    due: () => port.spend(PASSES),
    pause: (place: Place, sure: boolean) => (driver.pause(sure), place),
    caught: faults.caught.bind(faults),
    thrown: faults.thrown.bind(faults),
    await: (value: unknown, place: Place) => (driver.await(value), place),
    iterate: iteration.loop.bind(iteration),
    yield: iteration.yield.bind(iteration),
    yieldAll: iteration.yieldAll.bind(iteration),

    // Names and modules.
    library,
    globals: () => realms.globals,
    global: globals.read.bind(globals),
    holder: globals.holder.bind(globals),
    scope: queries.addScope.bind(queries),
    load: modules.load.bind(modules),
    import: modules.import.bind(modules),
    export: addExports,
    reexport,

    // The debugger.
    lineTable: debugging.lineTable.bind(debugging),
    line: debugging.line.bind(debugging),
    passLine: debugging.passLine.bind(debugging),
  };
}
