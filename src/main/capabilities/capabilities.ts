import type { CapabilityName } from '../../shared/commands.ts';
import { messageOf, Mistake } from '../../shared/values/mistake.ts';
import type { Fields } from '../../shared/values/values.ts';
import type { Verb } from '../actions/action.ts';
import type { Capability } from './capability.ts';

/** Downloads and makes each capability. */
export type Loaders = { readonly [Name in CapabilityName]: () => Promise<Capability<Name>> };
type Made<Table extends Loaders, Name extends CapabilityName> = Awaited<ReturnType<Table[Name]>>;

/** The capabilities of one stage. A worker's reply is held back until those that it uses have loaded. */
export class Capabilities<Table extends Loaders> {
  /** Those that have loaded, in the order of the table, which does not depend on the network. */
  all: readonly Capability[] = [];
  private readonly loaded = new Map<string, Capability>();
  private readonly loading = new Map<string, Promise<Capability>>();
  private failure = '';

  constructor(
    private readonly loaders: Table,
    private readonly install: (verbs: Readonly<Record<string, Verb>>) => void,
  ) {}

  /** Stands in for the verbs of a capability whose download has failed. The next use tries again. */
  readonly missing: Verb = {
    begin: ({ command }) => {
      throw new Mistake(`${command.name}: its code could not be downloaded: ${this.failure}`);
    },
  };

  has(name: string): name is CapabilityName {
    return Object.hasOwn(this.loaders, name);
  }

  get<Name extends CapabilityName>(name: Name): Made<Table, Name> | undefined {
    return this.loaded.get(name) as Made<Table, Name> | undefined;
  }

  load<Name extends CapabilityName>(name: Name): Promise<Made<Table, Name>> {
    if (!this.loading.has(name)) this.loading.set(name, this.download(name));
    return this.loading.get(name) as Promise<Made<Table, Name>>;
  }

  /** Returns nothing if all of them have loaded. The promise never rejects. */
  provide(names: readonly CapabilityName[]): Promise<unknown> | undefined {
    const wanted = names.filter((name) => !this.loaded.has(name));
    return wanted.length ? Promise.allSettled(wanted.map((name) => this.load(name))) : undefined;
  }

  save(resumable: boolean): Fields {
    const saved = Object.keys(this.loaders).map((name) => [name, this.loaded.get(name)?.save?.(resumable)] as const);
    return Object.fromEntries(saved.filter(([, value]) => value !== undefined));
  }

  private async download(name: CapabilityName): Promise<Capability> {
    try {
      const capability = await (this.loaders[name] as () => Promise<Capability>)();
      this.loaded.set(name, capability);
      this.all = Object.keys(this.loaders).flatMap((each) => this.loaded.get(each) ?? []);
      this.install(capability.verbs);
      return capability;
    } catch (error) {
      this.failure = messageOf(error);
      this.loading.delete(name);
      throw error;
    }
  }
}
