import { check } from '../../shared/parameters.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import { describe, type Fields, type Value } from '../../shared/values/values.ts';
import type { Verb } from '../actions/action.ts';
import type { ActorRecord } from '../actors/actor-record.ts';
import { type Actor, actorOf } from '../actors/actor.ts';
import type { Capability } from '../capabilities/capability.ts';

export type ShownValue = number | string | boolean;

/** What a script has asked of the camera. */
export interface Shot {
  readonly actor: Actor;
  readonly zoom: number | undefined;
}

const MOST_VALUES = 50;
const LONGEST_TEXT = 200;

/** The values that scripts show, and the actor that the camera follows. */
export class Screen implements Capability<'screen'> {
  /** In the order in which they first appeared. */
  readonly values = new Map<string, ShownValue>();
  shot: Shot | undefined;
  /** When the shot last changed. */
  shotSince = -Infinity;
  private followed: ActorRecord | undefined;

  readonly verbs: Record<'showValue' | 'cameraFollow' | 'cameraRelease', Verb> = {
    showValue: { begin: ({ args: [label, value] }) => this.show(label as string, value) },
    cameraFollow: {
      begin: ({ target, time, args: [actor, zoom] }) => {
        const record = actor === undefined ? (target as ActorRecord) : this.records.get(Number(actor));
        if (!record) throw new Mistake('cameraFollow: that actor has been removed');
        if (record.offstage) throw new Mistake('cameraFollow: a setup script must say which actor to follow');
        this.follow(record, zoom as number | undefined, time);
      },
    },
    cameraRelease: { begin: ({ time }) => this.follow(undefined, undefined, time) },
  };

  constructor(private readonly records: ReadonlyMap<number, ActorRecord>) {}

  removed(record: ActorRecord, time: number): void {
    if (record === this.followed) this.follow(undefined, undefined, time);
  }

  save(): Value {
    const { values, followed, shot } = this;
    if (!values.size && !followed) return undefined;
    return {
      values: [...values],
      ...(followed && { follows: BigInt(followed.id) }),
      ...(shot?.zoom && { zoom: shot.zoom }),
    };
  }

  restore(saved: Value): void {
    check('screen', 'what is saved', 'record', saved);
    const { values, follows, zoom } = saved as Fields;
    check('screen', 'values', 'list', values);
    for (const entry of values as Value[][]) {
      check('screen', 'an entry', 'list', entry);
      check('screen', 'a label', 'string', entry[0]);
      this.show(entry[0] as string, entry[1]);
    }
    if (follows === undefined) return;
    check('screen', 'follows', 'actor', follows);
    check('screen', 'zoom', 'positive', zoom ?? 1);
    this.follow(this.records.get(Number(follows)), zoom as number | undefined, -Infinity);
  }

  private follow(record: ActorRecord | undefined, zoom: number | undefined, time: number): void {
    if (record === this.followed && zoom === this.shot?.zoom) return;
    [this.followed, this.shot, this.shotSince] = [record, record && { actor: actorOf(record), zoom }, time];
  }

  private show(label: string, value: Value): void {
    if (value === undefined || value === null) return void this.values.delete(label);
    if (typeof value !== 'string' && typeof value !== 'boolean' && !Number.isFinite(value))
      throw new Mistake(`showValue: value must be a number, text, true or false, got ${describe(value)}`);
    for (const text of [label, value])
      if (typeof text === 'string' && text.length > LONGEST_TEXT)
        throw new Mistake(`showValue: a label or a value may have ${LONGEST_TEXT} characters, got ${text.length}`);
    if (this.values.size === MOST_VALUES && !this.values.has(label))
      throw new Mistake(
        `showValue: ${MOST_VALUES} labels are shown already. To change a value, give the same label again`,
      );
    this.values.set(label, value as ShownValue);
  }
}
