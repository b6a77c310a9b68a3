import type { Survey } from '../../shared/protocol/journal.ts';
import type { ActorRecord, Process } from '../actors/actor-record.ts';
import { pendingOrders } from './pending-orders.ts';
import { type PackedProgress, packProgress, type SavedProcess } from './progress.ts';
import { saveActions } from './saved-actions.ts';
import { saveActors } from './saved-actors.ts';
import type { SavedParts } from './saved-parts.ts';
import { saveStage } from './saved-stage.ts';
import type { StoredJournal } from './stored-journal.ts';

function saveProcess(process: Process): SavedProcess {
  const { id, record, language, launch, key, draws, spawned, firstTick, done, applied } = process;
  return {
    id,
    actor: record.id,
    language,
    launch: { ...launch, sources: [] },
    key,
    draws,
    spawned,
    firstTick,
    done,
    applied,
  };
}

/**
 * Takes the progress of a run as it is at the call, whatever the workers are doing: what they have
 * yet to answer is saved as orders. Resolves when they have said what only they know.
 */
export async function capture(
  parts: SavedParts,
  departed: readonly ActorRecord[],
  journals: readonly StoredJournal[],
): Promise<[PackedProgress, Survey[]]> {
  const { lifecycle, pool } = parts;
  const processes = [...lifecycle.processes.values()];
  // A removed actor's components may have yet to say their last word.
  const leaving = processes.map(({ record }) => record).filter(({ removed }) => removed);
  const orders = pool.connections.flatMap((connection) =>
    pendingOrders(
      connection,
      processes.filter((process) => process.connection === connection),
    ),
  );
  const finish = packProgress({
    stage: saveStage(parts),
    actors: saveActors(parts, new Set([...departed, ...leaving])),
    actions: saveActions(parts, new Set([...lifecycle.records.values(), ...leaving])),
    processes: processes.map(saveProcess),
    journals: journals.map(({ saved }) => saved),
    orders: orders.filter(([name]) => name !== 'query'),
  });
  const answers = await Promise.all(pool.connections.map((connection) => connection.survey()));
  const surveys = answers.filter((survey) => survey !== undefined);
  return [finish(surveys.flatMap(({ detached }) => detached)), surveys];
}
