import type { Change, Edit, PropTree } from '../../shared/props/prop-tree.ts';
import type { Mirror } from './mirror.ts';

type Pending = readonly [PropTree, Edit];

/**
 * One realm's edits of props that the main thread has yet to apply. Copying a tree for each realm
 * would cost as much as the tree, so they are made in the mirror's own trees, and undone before
 * another realm looks or news comes. `changes` is empty unless `mirror.shown` is this.
 */
export class PendingEdits {
  private readonly pending = new Set<Pending>();
  private readonly changes: Change[] = [];

  constructor(private readonly mirror: Mirror) {}

  show(): void {
    if (this.mirror.shown === this) return;
    this.mirror.shown?.hide();
    this.mirror.shown = this;
    for (const [tree, edit] of this.pending) this.apply(tree, edit);
  }

  hide(): void {
    this.mirror.shown = undefined;
    while (this.changes.length) this.changes.pop()!.undo();
  }

  /** Makes edits, and returns the function that retracts them. */
  add(tree: PropTree, edits: readonly Edit[]): () => void {
    this.show();
    const added = edits.map((edit): Pending => [tree, edit]);
    for (const each of added) {
      this.pending.add(each);
      this.apply(...each);
    }
    return () => {
      this.mirror.shown?.hide();
      for (const each of added) {
        this.pending.delete(each);
        tree.forget(each[1]);
      }
    };
  }

  private apply(tree: PropTree, edit: Edit): void {
    const change = tree.apply(edit);
    if (!change) return;
    tree.remember(edit, change);
    this.changes.push(change);
  }
}
