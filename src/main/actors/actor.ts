import {
  actorFields,
  type AssignableField,
  type FieldName,
  fieldNames,
  type FieldValues,
  isMotion,
} from '../../shared/actor-fields.ts';
import {
  type ActorSpec,
  checkAssignment,
  checkOption,
  checkScripts,
  type Language,
  type Script,
  type ScriptOptions,
} from '../../shared/actor-spec.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import { check, checkKeys } from '../../shared/parameters.ts';
import type { Speech } from '../actions/action.ts';
import { type Actions, hasBegun } from '../actions/actions.ts';
import { assign, holdOfField } from '../actions/motion.ts';
import type { Body } from '../world/body.ts';
import type { Contacts } from '../world/contacts.ts';
import type { World } from '../world/world.ts';
import type { ScriptLifecycle } from './script-lifecycle.ts';
import type { Loose } from '../../shared/values/values.ts';
import type { ActorRecord } from './actor-record.ts';
import { type ActorState, shownState } from './script-state.ts';

/** What a handle needs of its stage. */
export interface ActorServices {
  readonly world: World;
  readonly contacts: Contacts;
  readonly actions: Actions;
  readonly lifecycle: ScriptLifecycle;
  propsOf(record: ActorRecord): Record<string, unknown>;
  send(record: ActorRecord, event: string, value: unknown): void;
  componentOf(record: ActorRecord, name: string): Record<string, Loose> | undefined;
  evaluate(record: ActorRecord, source: string, language: Language | undefined): Promise<unknown>;
  copy(record: ActorRecord, changes: ActorSpec): ActorRecord;
}

/** Between two commands an actor goes on showing the first for this many seconds, so that a label does not flicker. */
const LINGER = 0.05;

/** The record behind a handle, if `value` is one. */
export let recordOf: (value: unknown) => ActorRecord | undefined;

/** A handle has each field of the table in `actor-fields.ts`. The class below defines them. */
// oxlint-disable-next-line typescript/no-unsafe-declaration-merging
export interface Actor extends Pick<FieldValues, AssignableField>, Readonly<Omit<FieldValues, AssignableField>> {}

/** A handle on one actor. `Stage.spawn` makes it. */
// oxlint-disable-next-line typescript/no-unsafe-declaration-merging
export class Actor {
  readonly #record: ActorRecord;
  readonly #stage: ActorServices;
  #props: Record<string, unknown> | undefined;

  static {
    recordOf = (value) => (typeof value === 'object' && value !== null && #record in value ? value.#record : undefined);
    for (const name of fieldNames) {
      const get = function (this: Actor): unknown {
        const { slot, traits, lastMotion } = this.#record;
        if (!isMotion(name)) return traits[name];
        return lastMotion?.[name] ?? this.#stage.world.tracks.read(slot, name, this.#stage.actions.now);
      };
      const set = function (this: Actor, value: unknown): void {
        this.#assign(name, value);
      };
      const isAssignable = actorFields[name].access === 'write';
      Object.defineProperty(this.prototype, name, { get, set: isAssignable ? set : undefined, configurable: true });
    }
  }

  /** @internal */
  constructor(record: ActorRecord, stage: ActorServices) {
    this.#record = record;
    this.#stage = stage;
  }

  get name(): string {
    return this.#record.name;
  }

  /** Data shared with scripts. Changes to it, at any depth, reach them by the next tick. */
  get props(): Record<string, Loose> {
    return (this.#props ??= this.#stage.propsOf(this.#record));
  }

  get state(): ActorState {
    return shownState(this.#record.state);
  }

  /** Whether it has left the stage. Its last pose and props can still be read. */
  get removed(): boolean {
    return this.#record.removed;
  }

  /** What it is doing, such as `Turning 90°`, or `Idle`. */
  get activity(): string {
    const { actions } = this.#stage;
    const { last, state } = this.#record;
    // A walk is often raced with a wait, which must not hide it.
    const begun = actions
      .on(this.#record)
      .filter((action) => action.verb.label && hasBegun(action) && (action.verb.holds || !this.#record.walking));
    const lingering = state.progress === 'running' && last && actions.now - last.end < LINGER ? last : undefined;
    if (this.#record.steeredUntil === actions.now) return 'Moving by keys';
    const shown = begun.sort((a, b) => a.sequence - b.sequence).at(-1) ?? lingering;
    return shown?.verb.label?.(shown.args) ?? 'Idle';
  }

  /** What it is saying or asking. */
  get speech(): Speech | undefined {
    return this.#record.speech;
  }

  /** The scripts that it runs, or last ran. */
  get scripts(): Required<Script>[] {
    return this.#record.scripts;
  }

  /**
   * Replaces its scripts, and ends any pause. It settles once they are compiled. If one does not
   * compile it rejects with `file`, `line` and `message`, and the old scripts go on.
   */
  run(script: Script | string | readonly (Script | string)[]): Promise<void> {
    this.#requirePresent('run');
    const { lifecycle } = this.#stage;
    return lifecycle.replace(
      this.#record,
      checkScripts('run', script).map((each) => lifecycle.sources.resolve('run', each)),
    );
  }

  /** Sets the `commands` and `directs` options of `spawn`, for the scripts that it runs from now on. */
  restrict(limits: Pick<ActorSpec, 'commands' | 'directs'>): void {
    checkKeys('restrict', limits, ['commands', 'directs']);
    for (const [key, value] of Object.entries(limits)) checkOption('restrict', key, value);
    this.#record.scriptOptions = { ...this.#record.scriptOptions, ...structuredClone(limits) };
  }

  /** @internal Its place in the world's tables, by which the renderer finds its pen. */
  get slot(): number {
    return this.#record.slot;
  }

  /** @internal What `spawn` and `restrict` have set, for completion. */
  get scriptOptions(): Pick<ScriptOptions, 'commands' | 'directs' | 'identifier' | 'forbids'> {
    return this.#record.scriptOptions;
  }

  /** Freezes its scripts, and whatever moves it, where they are. */
  pause(): void {
    this.#stage.lifecycle.setPaused(this.#record, true);
  }

  resume(): void {
    this.#stage.lifecycle.setPaused(this.#record, false);
  }

  /** Ends its scripts at once, ahead of anything that they have queued. */
  stop(): void {
    this.#stage.lifecycle.stop(this.#record);
  }

  remove(): void {
    this.#stage.lifecycle.remove(this.#record, this.#stage.actions.now);
  }

  /** Raises an event in its scripts. */
  send(event: string, value?: unknown): void {
    this.#requirePresent('send');
    check('send', 'event', 'string', event);
    this.#stage.send(this.#record, event, value);
  }

  /** One of its components: the declared properties, to read and write, and a method for each input. */
  component(name: string): Record<string, Loose> | undefined {
    return this.#stage.componentOf(this.#record, name);
  }

  /** Spawns an actor like this one as it is now, with its components. `changes` are options of `spawn`. */
  copy(changes: ActorSpec = {}): Actor {
    this.#requirePresent('copy');
    return actorOf(this.#stage.copy(this.#record, changes));
  }

  /**
   * Runs a text inside its script, and resolves to the result. It needs no tick unless the text
   * waits. An error rejects, and the script goes on. `language` chooses among several scripts.
   */
  evaluate(source: string, language?: Language): Promise<unknown> {
    this.#requirePresent('evaluate');
    check('evaluate', 'source', 'string', source);
    return this.#stage.evaluate(this.#record, source, language);
  }

  #assign(field: FieldName, value: unknown): void {
    this.#requirePresent(field);
    const checked = checkAssignment(this.name, field, value);
    const { world, contacts, actions } = this.#stage;
    actions.interrupt(this.#record, holdOfField(field));
    assign(world, contacts, this.#record, field, checked, actions.now);
    actions.beginWaiting(this.#record);
  }

  #requirePresent(what: string): void {
    if (this.removed) throw new Mistake(`${what}: the actor "${this.name}" has been removed`);
  }
}

export function actorOf(record: Body): Actor {
  return (record as ActorRecord).handle as Actor;
}
