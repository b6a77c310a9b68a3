import type { ActorSpec, ScriptOptions } from '../../shared/actor-spec.ts';
import { emptyLevel } from '../../shared/geometry/level.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import { weightOf } from '../../shared/values/values.ts';
import type { Action, Verbs } from '../actions/action.ts';
import type { Control } from '../world/control.ts';
import type { World } from '../world/world.ts';
import { actorOf } from '../actors/actor.ts';
import type { ScriptLifecycle } from '../actors/script-lifecycle.ts';
import type { Events } from '../actors/events.ts';
import type { FamilyRealms } from '../actors/family-realms.ts';
import type { Quotas } from './quotas.ts';
import type { ActorRecord } from '../actors/actor-record.ts';

/** Raises a warning at the line of a script's command. */
export function warnAbout(events: Events, { caller, file, line, time }: Action, message: string): void {
  events.emit('warning', { actor: actorOf(caller.record), file, line, message, time });
}

/** A spawned actor is bound by its parent's restrictions, or it would be a way around them. */
export function inherit(
  spec: ActorSpec,
  { scriptOptions: { commands, directs, forbids } }: ActorRecord,
): ActorSpec & ScriptOptions {
  if (!commands && directs !== false && !forbids) return spec;
  if (spec.components) throw new Mistake('spawn: a restricted actor cannot give another one components');
  const allowed = commands && (spec.commands ?? commands).filter((name) => commands.includes(name));
  return { ...spec, commands: allowed ?? spec.commands, directs: directs === false ? false : spec.directs, forbids };
}

const mayReach = (from: ActorRecord, to: ActorRecord): boolean =>
  !(from.scriptOptions.forbids && to.scriptOptions.sealed);

/** The instant verbs that change the actors and the level, or speak to the host. */
// oxlint-disable-next-line explicit-function-return-type -- its keys are inferred, so a new verb is named only once
export function worldVerbs(
  world: World,
  control: Control,
  lifecycle: ScriptLifecycle,
  events: Events,
  quotas: Quotas,
  realms: FamilyRealms,
  create: (spec: ActorSpec, time: number, id: number) => ActorRecord,
) {
  const caller = (action: Action): ActorRecord => action.caller.record as ActorRecord;
  return {
    print: {
      begin(action) {
        const time = Math.round(Math.max(action.time, caller(action).heldUntil) * 1e9) / 1e9;
        events.emit('print', { actor: actorOf(action.target), text: (action.args as string[]).join(' '), time });
      },
    },
    spawn: {
      begin(action) {
        const [spec, id] = action.args as unknown as [ActorSpec, number];
        const parent = caller(action);
        const realm = spec.realm === undefined ? undefined : realms.resolve(parent, spec.realm);
        const child = quotas.spawn(parent, weightOf(spec), () =>
          create(inherit({ ...spec, realm }, parent), action.time, id),
        );
        if (realm !== undefined) realms.join(parent, child, realm);
      },
    },
    restartScript: {
      begin(action) {
        const record = action.target as ActorRecord;
        record.namesFrom = record.spawns;
        lifecycle.restartWith(record, record.scripts, action.time);
      },
    },
    remove: { begin: ({ target, time }) => lifecycle.remove(target as ActorRecord, time) },
    claim: {
      begin(action) {
        action.result = true;
        // The removal ends every other command on the actor.
        action.target.guests?.delete(action);
        lifecycle.remove(action.target as ActorRecord, action.time);
      },
    },
    send: {
      begin(action) {
        const {
          args: [to, event, value],
          time,
        } = action;
        const record = lifecycle.records.get(Number(to));
        if (record && mayReach(caller(action), record)) lifecycle.send(record, event as string, value, time);
      },
    },
    broadcast: {
      begin(action) {
        const {
          args: [event, value],
          time,
        } = action;
        if (!caller(action).scriptOptions.forbids) return lifecycle.broadcast(event as string, value, time);
        for (const record of lifecycle.records.values())
          if (mayReach(caller(action), record)) lifecycle.send(record, event as string, value, time);
      },
    },
    createLevel: { begin: ({ args }) => world.setLevel(emptyLevel(...(args as [number, number, number?]))) },
    setTile: { begin: ({ args }) => world.setTile(...(args as Parameters<World['setTile']>)) },
    control: { begin: ({ target }) => void (control.body = target) },
    releaseControl: { begin: () => void (control.body = undefined) },
    $warn: { begin: (action) => warnAbout(events, action, action.args[0] as string) },
  } satisfies Verbs;
}
