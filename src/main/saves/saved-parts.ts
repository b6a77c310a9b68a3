import type { Command } from '../../shared/commands.ts';
import type { Limits } from '../../shared/values/limits.ts';
import type { Verb } from '../actions/action.ts';
import type { ActorServices } from '../actors/actor.ts';
import type { Events } from '../actors/events.ts';
import type { FamilyRealms } from '../actors/family-realms.ts';
import type { CommandDefinition, HostCommands } from '../commands/host-commands.ts';
import type { Queues } from '../commands/queues.ts';
import type { Quotas } from '../commands/quotas.ts';
import type { Components } from '../components/components.ts';
import type { Pool } from '../workers/pool.ts';
import type { Control } from '../world/control.ts';

/** The parts of a stage whose state a resumable save holds. */
export interface SavedParts extends ActorServices {
  readonly options: { readonly limits: Limits; readonly modules: Readonly<Record<string, string>> };
  readonly clock: { readonly tick: number; readonly isStepping: boolean; reading: readonly number[] };
  readonly events: Events;
  readonly control: Control;
  readonly pool: Pool;
  readonly queues: Queues;
  readonly components: Components;
  readonly quotas: Quotas;
  readonly realms: FamilyRealms;
  readonly hostCommands: HostCommands;
  readonly sentByHost: Set<string>;
  /** Both go by a command's index. */
  readonly commands: readonly Command[];
  readonly verbs: readonly Verb[];
  define(name: string, definition: CommandDefinition): void;
  expose(name: string, read: () => unknown, options: object): void;
}
