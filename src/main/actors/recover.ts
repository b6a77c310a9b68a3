import { nowhere } from '../../shared/values/mistake.ts';
import type { Cast } from './script-lifecycle.ts';
import type { Link, Loss } from '../workers/connection.ts';
import type { Role } from './actor-record.ts';

/** Faults the script that cost a worker its life, and starts the others again elsewhere. */
export function recover(
  cast: Cast,
  link: Link,
  loss: Loss,
  now: number,
  onRestart: (role: Role, culprit?: Role) => void,
): void {
  const lost = cast.runs.values().filter((run) => run.link === link);
  for (const run of lost) if (run.done || run.role.slot < 0) cast.halt(run.role, (other) => other === run);
  const stranded = new Set(lost.filter((run) => !run.ended).map(({ role }) => role));
  if (loss.kind === 'unloadable' && stranded.size) cast.loadError = loss.error;
  // With one script on the worker there is no need to ask who it was.
  const alone = stranded.size === 1 ? [...stranded][0] : undefined;
  const culprit = loss.kind === 'wrecked' && loss.process ? lost.find(({ id }) => id === loss.process)?.role : alone;
  for (const role of stranded) {
    if (!role.runs.some((run) => run.link === link)) continue;
    if (loss.kind === 'unloadable') cast.fault(role, { ...nowhere, message: loss.error.message }, now);
    else if (role === culprit) cast.fault(role, { file: loss.file, line: loss.line, message: loss.message }, now);
    else {
      cast.halt(role);
      cast.restartWith(role, role.scripts, now);
      onRestart(role, culprit);
    }
  }
}
