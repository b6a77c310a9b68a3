import { type Command, toCommand } from '../../shared/commands.ts';
import { check, checkKeys } from '../../shared/parameters.ts';
import { messageOf } from '../../shared/values/mistake.ts';
import type { Value } from '../../shared/values/values.ts';
import type { ActorRecord } from '../actors/actor-record.ts';
import { type Actor, actorOf } from '../actors/actor.ts';
import type { Crossing } from '../actors/crossing.ts';
import type { World } from '../world/world.ts';
import { checkDescription, checkName, type Description } from './host-commands.ts';

export interface ExposeOptions extends Description {
  /** Only actors with this tag are sampled. For the others the read gives nothing. */
  tag?: string;
}

interface Read {
  readonly command: Command;
  readonly sample: (actor: Actor) => unknown;
  readonly tag: string | undefined;
}

function isSame(a: Value, b: Value): boolean {
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return Object.is(a, b);
  const [ours, theirs] = [Object.entries(a), Object.entries(b)] as [string, Value][][];
  return (
    Array.isArray(a) === Array.isArray(b) &&
    ours.length === theirs.length &&
    ours.every(([key, value], i) => key === theirs[i][0] && isSame(value, theirs[i][1]))
  );
}

/** The reads that the host gives scripts. Each is sampled here for every actor, and the workers hear of what has changed. */
export class Exposed {
  private edition = NaN;
  private readonly reads = new Map<string, Read>();

  constructor(
    private readonly world: World,
    private readonly crossing: Crossing,
    private readonly records: ReadonlyMap<number, ActorRecord>,
  ) {}

  /** Checks a read, and makes the command numbered `index` from it. */
  create(name: string, sample: Read['sample'], options: ExposeOptions, index: number): Command {
    checkName('expose', name);
    check(`expose ${name}`, 'read', 'function', sample);
    checkKeys(`expose ${name}`, options, ['tag', 'doc', 'returns']);
    check(`expose ${name}`, 'tag', 'string', options.tag ?? '');
    const command = toCommand(name, { kind: 'read', ...checkDescription(`expose ${name}`, options) }, index);
    this.reads.set(name, { command, sample, tag: options.tag });
    this.edition = NaN;
    return command;
  }

  /** A host command has taken the name. */
  drop(name: string): void {
    this.reads.delete(name);
  }

  /** Called before a worker runs scripts. `edition` grows whenever the host's state may have changed. */
  refresh(edition: number): void {
    if (this.edition === edition) return;
    this.edition = edition;
    for (const read of this.reads.values()) for (const record of this.records.values()) this.sample(read, record);
  }

  private sample({ command: { name, index }, sample, tag }: Read, record: ActorRecord): void {
    let [value, failed]: [Value, boolean] = [undefined, false];
    try {
      if (!record.offstage && (tag === undefined || record.traits.tags.includes(tag))) {
        const found = sample(actorOf(record));
        value = typeof found === 'number' ? found : this.crossing.fromHost('its value', found);
      }
    } catch (error) {
      [value, failed] = [`${name}: ${messageOf(error)}`, true];
    }
    const old = record.samples?.get(index);
    if (record.removed || (isSame(old?.value, value) && failed === !!old?.failed)) return;
    this.world.setSample(record, index, { value, failed });
  }
}
