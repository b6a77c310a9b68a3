import { Mistake } from '../../shared/values/mistake.ts';
import { isRecord, type Value } from '../../shared/values/values.ts';
import type { Action, Verb } from '../actions/action.ts';
import type { Actions } from '../actions/actions.ts';
import type { ActorRecord, Process } from '../actors/actor-record.ts';
import type { ScriptLifecycle } from '../actors/script-lifecycle.ts';
import type { Capability } from '../capabilities/capability.ts';

/** One call of `takeOver`: the id of its process, the id that this gave it, whose script it is, and its actors. */
type TakeOver = { process: number; id: number; director: bigint; actors: bigint[] };

/**
 * `takeOver`. A call waits until no other script has any of its actors, and then has them all until it
 * gives them back or its script ends. The actor whose script it is loses its keys, and its script runs on.
 */
export class CutScenes implements Capability<'cutScenes'> {
  readonly verbs: Record<'$takeOver' | '$giveBack', Verb> = {
    $takeOver: {
      begin: (action) => {
        action.result = true;
        if (this.tryToTake(action)) return 0;
        this.waiting.add(action);
        return Infinity;
      },
      resume: (action) => void (action.end === Infinity && this.waiting.add(action)),
      end: (action) => void this.waiting.delete(action),
    },
    $giveBack: {
      begin: ({ caller, args }) =>
        this.giveBack(({ process, id }) => process === (caller as Process).id && id === args[0]),
    },
  };
  private open: TakeOver[] = [];
  private readonly waiting = new Set<Action>();

  constructor(
    private readonly actions: Actions,
    private readonly lifecycle: ScriptLifecycle,
  ) {}

  tick(): void {
    this.drained();
  }

  /** Gives back the actors of scripts that have ended, and lets the calls that wait have those that are free. */
  drained(): void {
    if (this.open.length) this.giveBack(({ process }) => !this.lifecycle.processes.has(process));
    for (const action of this.waiting)
      if (action.state === 'running' && this.tryToTake(action))
        this.actions.finish(action, this.actions.now, false, true);
  }

  save(resumable: boolean): Value {
    return resumable && this.open.length ? structuredClone(this.open) : undefined;
  }

  restore(saved: Value, resumed: boolean): void {
    if (!resumed) return;
    const isTakeOver = (each: unknown): boolean =>
      isRecord(each) && typeof each.process === 'number' && typeof each.id === 'number' && Array.isArray(each.actors);
    if (!Array.isArray(saved) || !saved.every(isTakeOver)) throw new Mistake('expected a list of cut scenes');
    this.open = saved as TakeOver[];
    for (const { director, actors } of this.open)
      for (const record of this.recordsOf(actors))
        this.lifecycle.setTakenOver(record, BigInt(record.id) === director ? 'keys' : 'scripts');
  }

  private tryToTake({ caller, args }: Action): boolean {
    const [id, actors] = args as [number, bigint[]];
    const process = caller as Process;
    const isTaken = this.open.some(
      (other) => other.process !== process.id && other.actors.some((actor) => actors.includes(actor)),
    );
    if (isTaken) return false;
    this.open.push({ process: process.id, id, director: BigInt(process.record.id), actors });
    for (const record of this.recordsOf(actors)) {
      if (record.takenOver) continue;
      this.actions.shelve(record);
      this.lifecycle.setTakenOver(record, record === process.record ? 'keys' : 'scripts');
    }
    return true;
  }

  private giveBack(which: (takeOver: TakeOver) => boolean): void {
    const ended = this.open.filter(which);
    if (!ended.length) return;
    this.open = this.open.filter((takeOver) => !ended.includes(takeOver));
    const kept = new Set(this.open.flatMap(({ actors }) => actors));
    for (const record of this.recordsOf(ended.flatMap(({ actors }) => actors).filter((actor) => !kept.has(actor)))) {
      this.lifecycle.setTakenOver(record, undefined);
      this.actions.unshelve(record);
    }
  }

  private recordsOf(actors: readonly bigint[]): ActorRecord[] {
    return actors.flatMap((actor) => this.lifecycle.records.get(Number(actor)) ?? []);
  }
}
