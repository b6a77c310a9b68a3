import type { Command } from '../../shared/commands.ts';
import type { TreeData } from '../../shared/props/prop-tree.ts';
import type { Detached } from '../../shared/protocol/journal.ts';
import type { Fields, Value } from '../../shared/values/values.ts';
import type { Process } from '../scheduler/process.ts';
import type { MirroredActor } from '../world/mirrored-actor.ts';
import { Branch, builtIn, valueOf } from '../scheduler/lent.ts';

/** What the realm of a process still holds after props have lost it. Nothing but its worker has that. */
export function detachedHoldsOf({ view, surroundings }: Process): Detached {
  if (view === surroundings.blankView) return [];
  view.showProps();
  return view.holds.detached.map(({ number, branch }) => {
    const ids: number[] = [];
    branch.descend(({ id }) => ids.push(id));
    return [number, { value: valueOf(branch) as Fields, ids }];
  });
}

/** Gives a replayed realm its holds on props again, by the answers that it is told. See `prop-commands.ts`. */
export class ReplayedHolds {
  private readonly detached: ReadonlyMap<number, TreeData>;

  constructor(detached: Detached) {
    this.detached = new Map(detached);
  }

  static concerns(command: Command): boolean {
    return (
      command === builtIn.$item ||
      command === builtIn.$items ||
      command === builtIn.$regain ||
      command === builtIn.$release
    );
  }

  note(process: Process, command: Command, target: MirroredActor, parent: number, result: Value): void {
    if (command === builtIn.$release) return process.ownView.holds.release(parent);
    for (const answer of command === builtIn.$items ? Object.values(result as object) : [result]) {
      if (!Array.isArray(answer)) continue;
      const [number, isList, id] = answer as [number, boolean, number];
      const view = process.ownView;
      view.showProps();
      if (view.holds.get(number)) continue;
      const tree = view.holds.get(parent)?.tree ?? target.tree(parent < 0 ? 'properties' : 'props');
      view.holds.add({ number, tree, id, branch: tree.branch(id) ?? this.lostBranch(number, id, isList) });
    }
  }

  private lostBranch(hold: number, id: number, isList: boolean): Branch {
    const data = this.detached.get(hold);
    let count = 0;
    return data
      ? (Branch.from(data.value, () => data.ids[count++]) as Branch)
      : new Branch(id, isList ? [] : new Map());
  }
}
