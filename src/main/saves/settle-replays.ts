import type { ReplayResult } from '../../shared/protocol/journal.ts';
import { Order } from '../../shared/protocol/messages.ts';
import type { Process } from '../actors/actor-record.ts';
import { warnOf } from './reopen.ts';
import type { SavedParts } from './saved-parts.ts';
import type { StoredJournal } from './stored-journal.ts';

/** What this needs of `Journals`. */
interface Shelf {
  readonly byId: ReadonlyMap<number, StoredJournal>;
  membersOf(journal: StoredJournal): Process[];
  delete(journal: StoredJournal): void;
}

/** Starts again, each with a warning, the scripts that replays could not bring back or whose files have changed. */
export function settleReplays(
  parts: SavedParts,
  shelf: Shelf,
  results: readonly ReplayResult[],
  when: string,
  prepare?: (process: Process) => void,
): void {
  const { lifecycle, components, actions, options } = parts;
  const causes = new Map<Process, string>();
  for (const { journal: id, failure, changed } of results.toSorted((a, b) => a.journal - b.journal)) {
    const journal = shelf.byId.get(id);
    if (!journal || (!failure && !changed.length)) continue;
    const members = shelf.membersOf(journal);
    if (failure) {
      shelf.delete(journal);
      // A finished script may have set the globals that the others of its realm need.
      if (members.some(({ done }) => !done)) for (const process of members) causes.set(process, failure);
      else for (const process of members) lifecycle.halt(process.record, (other) => other === process);
      continue;
    }
    for (const file of changed) {
      const stale = new Set([file]);
      for (const each of stale) for (const importer of lifecycle.importers.get(each) ?? []) stale.add(importer);
      for (const name of stale)
        if (name !== file && Object.hasOwn(options.modules, name))
          members[0]?.connection.orders.write(Order.module, name, options.modules[name]);
      for (const process of members) {
        const { record, isComponents } = process;
        const runs = !isComponents && record.sources.some(({ name }) => name === file);
        if (runs || record.uses.some((use) => use.byComponents === isComponents && stale.has(use.file)))
          causes.set(process, `${file} has changed`);
      }
    }
  }
  for (const [process, cause] of causes) {
    if (process.ended) continue;
    if (process.record.removed) {
      lifecycle.finish(process);
      continue;
    }
    warnOf(parts, process, `${process.isComponents ? 'start' : 'starts'} from the top ${when}: ${cause}`);
    prepare?.(process);
    if (process.ended) continue;
    if (process.isComponents) components.launch(process.record, process.language, actions.now, false);
    else lifecycle.relaunch(process, actions.now);
  }
}
