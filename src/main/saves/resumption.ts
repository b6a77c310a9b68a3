import type { ActorSpec, Script } from '../../shared/actor-spec.ts';
import type { CapabilityName } from '../../shared/commands.ts';
import type { Detached, ReplayResult } from '../../shared/protocol/journal.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import { getField } from '../../shared/values/values.ts';
import type { ActorRecord, Process } from '../actors/actor-record.ts';
import type { Journals } from './journals.ts';
import { writeOrders } from './pending-orders.ts';
import { type PackedProgress, type Progress, unpackProgress } from './progress.ts';
import { reopen } from './reopen.ts';
import { busyProcesses, commandsOf, restoreActions } from './saved-actions.ts';
import { addAsSaved, restoreActors, type SavedActor } from './saved-actors.ts';
import type { SavedParts } from './saved-parts.ts';
import { restoreStage } from './saved-stage.ts';
import { settleReplays } from './settle-replays.ts';
import { StoredJournal } from './stored-journal.ts';

/** Takes up a saved run in a new stage. The scene's loader calls `add` for each actor, then `restore`, and last `resume`. */
export class Resumption {
  private readonly progress: Progress;
  private readonly detached: ReadonlyMap<number, Detached>;
  /** The actors that are still to be added, youngest first. */
  private readonly absent: SavedActor[];
  private records = new Map<number, ActorRecord>();

  constructor(
    private readonly parts: SavedParts,
    private readonly journals: Journals,
    packed: PackedProgress,
    names: readonly (string | undefined)[],
  ) {
    [this.progress, this.detached] = unpackProgress(packed);
    this.absent = this.progress.actors.present.toReversed();
    const saved = this.progress.actors.present.filter(({ spec }) => !spec);
    if (saved.length !== names.length || saved.some(({ name }, index) => name !== names[index]))
      throw new Mistake('the save is damaged: its actors are not those that were saved');
    parts.world.lastBranchId = this.progress.stage.lastBranchId;
    parts.lifecycle.launcher.lastProcess = this.progress.stage.lastProcess;
    this.addOffstage();
  }

  /** The capabilities that the saved actions need. */
  get capabilities(): CapabilityName[] {
    return commandsOf(this.progress.actions).flatMap(({ capability }) => (capability as CapabilityName) ?? []);
  }

  /** Adds the scene's next actor, with no script running. */
  add(spec: ActorSpec): ActorRecord {
    const record = addAsSaved(this.parts, this.absent.pop()!, spec);
    this.addOffstage();
    return record;
  }

  /** Restores all but the scripts and their actions. */
  restore(): void {
    const { parts, progress } = this;
    this.records = restoreActors(parts, progress.actors);
    for (const { id } of progress.actors.departed) this.journals.removed(this.records.get(id)!);
    restoreStage(parts, progress.stage, this.records);
  }

  /** Replays the scripts, and lets them go on. `prepare` is called for each that must start again instead. */
  async resume(prepare: (process: Process) => void): Promise<void> {
    const { parts, progress, journals } = this;
    const { lifecycle, components } = parts;
    const stored = progress.journals.map((saved) => journals.add(StoredJournal.from(saved)));
    const busy = busyProcesses(progress.actions);
    // A finished script's own realm is gone, and nothing is left for it to do.
    const processes = progress.processes
      .filter(({ id, done, launch }) => !done || busy.has(id) || launch.realm !== undefined || launch.components)
      .map((saved) => lifecycle.reinstate(this.records.get(saved.actor)!, saved));
    const resumeActions = restoreActions(parts, progress.actions, this.records);
    const results: ReplayResult[] = (journals.gathered = []);
    for (const { id, dropped } of stored)
      if (dropped) results.push({ journal: id, failure: 'its journal had passed limits.journal', changed: [] });
    const whole = stored.filter(({ dropped }) => !dropped);
    const reopened = reopen(parts, journals, whole, processes, progress.orders, this.detached, new Set());
    await this.letWorkersReplay();
    journals.gathered = undefined;
    // Those whose realms are lost must not be heard of there again.
    const lost = results.filter(({ failure }) => failure).flatMap(({ journal }) => journals.byId.get(journal) ?? []);
    const doomed = new Set(lost.flatMap((journal) => journals.membersOf(journal)));
    writeOrders(
      { ...reopened, unstarted: reopened.unstarted.filter((process) => !doomed.has(process)) },
      progress.orders,
    );
    resumeActions();
    const unstarted = new Set(components.unstarted.map(([record]) => record));
    for (const record of lifecycle.records.values()) if (!unstarted.has(record)) components.hosts.restored(record);
    settleReplays(parts, journals, results, 'in this load', prepare);
  }

  private addOffstage(): void {
    const { parts, absent } = this;
    for (let spec; (spec = absent.at(-1)?.spec);) {
      const scripts = (spec.script as Required<Script>[]).map((script) => ({
        ...script,
        source: getField(parts.options.modules, script.name) ?? script.source,
      }));
      parts.lifecycle.assign(addAsSaved(parts, absent.pop()!, spec), scripts);
    }
  }

  private async letWorkersReplay(): Promise<void> {
    const { pool, lifecycle, clock, actions } = this.parts;
    const isBusy = (): boolean =>
      pool.connections.some(({ state, exchange, orders }) => state === 'loading' || exchange || orders.length);
    while (isBusy()) {
      pool.send(clock.tick, actions.now);
      await Promise.all(pool.connections.map(({ exchange, ready }) => exchange ?? ready));
      if (lifecycle.loadError) throw lifecycle.loadError;
    }
  }
}
