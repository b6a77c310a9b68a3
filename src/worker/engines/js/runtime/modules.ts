import { Style } from './conventions.ts';
import type { Body, Twin } from './calling.ts';
import type { Driver } from './driver.ts';
import type { Faults } from './faults.ts';
import type { Port } from './port.ts';
import type { ModuleRecord, Names, Realms } from './realms.ts';

export function addExports(module: ModuleRecord | undefined, getters: Record<string, () => unknown>): void {
  if (!module) return;
  for (const [name, get] of Object.entries(getters))
    Object.defineProperty(module.exports, name, { get, enumerable: true });
}

export function reexport(module: ModuleRecord | undefined, from: Names): void {
  const names = Object.keys(from).filter((name) => name !== 'default' && !(name in (module?.exports ?? {})));
  addExports(module, Object.fromEntries(names.map((name) => [name, () => from[name]])));
}

/** The compiled programs, and the running of each module once in a realm. */
export class Modules {
  readonly programs = new Map<number, Twin>();

  constructor(
    private readonly port: Port,
    private readonly faults: Faults,
    private readonly driver: Driver,
    private readonly realms: Realms,
  ) {}

  /** Returns the module's exports, and the place of its first line. */
  *load(name: string, place = 0, importer?: ModuleRecord, wanted: string[] = []): Body<[Names, number]> {
    const found = this.port.module(name, place);
    if ('problem' in found) throw this.faults.pin(new Error(found.problem), found.place);
    const modules = (this.realms.current.modules ??= new Map<string, ModuleRecord>());
    let module = modules.get(found.key);
    if (!module) {
      modules.set(found.key, (module = { exports: Object.create(null) as Names, importer }));
      yield* this.run(module, this.programs.get(found.program)!(module), place);
    } else if (module.loading && !this.imports(module, importer)) yield* this.driver.awaiting(module.loading, place);
    if (module.failure) throw module.failure[0];
    const { exports } = module;
    const missing = wanted.find((key) => key && !(key in exports));
    if (!missing) return [exports, found.place];
    const has = Object.keys(exports).join(', ') || 'none';
    throw this.faults.pin(new Error(`module '${name}' has no export "${missing}" (it has ${has})`), place);
  }

  /** What `import()` does. */
  import(name: unknown, place: number): object {
    const { driver } = this;
    const promise = driver.promises.create();
    driver.enter(this.loadLater(String(name), place), Style.builtIn | Style.async);
    driver.promises.settle(promise, false, driver.finish());
    return promise;
  }

  private *loadLater(name: string, place: number): Body {
    yield* this.driver.awaiting(undefined, place);
    return (yield* this.load(name, place))[0];
  }

  private *run(module: ModuleRecord, body: Body, place: number): Body<void> {
    const { driver } = this;
    const loading = (module.loading = driver.promises.create());
    try {
      driver.enter(body, Style.builtIn);
      yield place;
    } catch (error) {
      module.failure = [error];
    }
    module.loading = undefined;
    driver.promises.settle(loading, false, undefined);
  }

  /** Whether `importer` is being loaded for `module`, which makes a circle. */
  private imports(module: ModuleRecord, importer: ModuleRecord | undefined): boolean {
    for (let link = importer; link; link = link.importer) if (link === module) return true;
    return false;
  }
}
