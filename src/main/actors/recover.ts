import { nowhere } from '../../shared/values/mistake.ts';
import type { ScriptLifecycle } from './script-lifecycle.ts';
import type { WorkerConnection, Loss } from '../workers/connection.ts';
import type { ActorRecord, Process } from './actor-record.ts';

/** Faults the script that cost a worker its life, and starts the others again elsewhere. `rescue` moves those that can go on from where they were. */
export function recover(
  lifecycle: ScriptLifecycle,
  connection: WorkerConnection,
  loss: Loss,
  now: number,
  onRestart: (record: ActorRecord, culprit?: ActorRecord) => void,
  rescue: (processes: readonly Process[]) => void,
): void {
  const lost = [...lifecycle.processes.values()].filter((process) => process.connection === connection);
  for (const process of lost)
    if (process.done || process.record.removed) lifecycle.halt(process.record, (other) => other === process);
  const stranded = new Set(lost.filter((process) => !process.ended).map(({ record }) => record));
  if (loss.kind === 'unloadable' && stranded.size) lifecycle.loadError = loss.error;
  // With one script on the worker there is no need to ask who it was.
  const alone = stranded.size === 1 ? [...stranded][0] : undefined;
  const culprit = loss.kind === 'wrecked' && loss.process ? lost.find(({ id }) => id === loss.process)?.record : alone;
  // This goes first, since whoever hears of the fault may start a script in one of their realms.
  if (loss.kind === 'wrecked') rescue(lost.filter(({ ended, record }) => !ended && record !== culprit));
  for (const record of stranded) {
    if (!record.processes.some((process) => process.connection === connection)) continue;
    if (loss.kind === 'unloadable') lifecycle.fault(record, { ...nowhere, message: loss.error.message }, now);
    else if (record === culprit)
      lifecycle.fault(record, { file: loss.file, line: loss.line, message: loss.message }, now);
    else {
      lifecycle.restart(record, now);
      onRestart(record, culprit);
    }
  }
}
