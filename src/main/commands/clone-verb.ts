import type { ActorSpec, ScriptOptions } from '../../shared/actor-spec.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import { weightOf } from '../../shared/values/values.ts';
import type { Verb } from '../actions/action.ts';
import type { ActorRecord } from '../actors/actor-record.ts';
import type { FamilyRealms } from '../actors/family-realms.ts';
import type { Quotas } from './quotas.ts';
import { inherit } from './world-verbs.ts';

/** Makes an actor like `original`, from options that have been checked. */
type Copy = (original: ActorRecord, changes: ActorSpec & ScriptOptions, time: number, id: number) => ActorRecord;

/** The worker gives the clone's fields and props, as its script saw them. Its scripts and components are copied here. */
export function cloneVerb(quotas: Quotas, realms: FamilyRealms, copy: Copy): Verb {
  return {
    begin({ caller, target, args, time }) {
      const [changes, id] = args as unknown as [ActorSpec, number];
      const [parent, original] = [caller.record, target] as ActorRecord[];
      const { commands, directs, realm: home } = original.scriptOptions;
      if (original.offstage)
        throw new Mistake('cloneActor: a setup script has no actor; call it on one, as find("a"):cloneActor()');
      // A script of its own choosing would otherwise run in a realm that it cannot reach.
      const kept = changes.script === undefined || home === parent.scriptOptions.realm ? home : undefined;
      const realm = changes.realm === undefined ? kept : realms.resolve(parent, changes.realm);
      const spec = { ...inherit({ commands, directs, ...changes }, parent), realm, dedicated: undefined };
      const clone = quotas.spawn(parent, weightOf(changes), () => copy(original, spec, time, id));
      if (realm !== undefined) realms.join(changes.realm === undefined ? original : parent, clone, realm);
    },
  };
}
