import { changedProp } from '../../shared/props/changed-prop.ts';
import { locate } from '../../shared/props/edit-planner.ts';
import { type Change, type Edit, type Store, unpackEdits } from '../../shared/props/prop-tree.ts';
import type { Action, Verb } from '../actions/action.ts';
import type { ActorRecord, Process } from '../actors/actor-record.ts';
import type { World } from '../world/world.ts';
import { LostWrites, type Writer } from './lost-writes.ts';
import type { Quotas } from './quotas.ts';

function writerOf({ caller, editsSeen }: Action): Writer {
  const { id, record, language, isComponents } = caller as Process;
  const { realm } = record.scriptOptions;
  const shared = isComponents ? language : realm === undefined ? undefined : `${language} ${realm}`;
  return { realm: shared ?? id, name: record.name, seen: editsSeen };
}

/** The verbs that apply a script's edits of props and of components' properties. */
export function propVerbs(
  world: World,
  quotas: Quotas,
  warn: (action: Action, message: string) => void,
): Record<'$put' | '$splice' | 'changeProp', Verb> {
  const lostWrites = new LostWrites();

  function apply(target: ActorRecord, store: Store, edit: Edit): Change | undefined {
    const { root } = target.tree(store);
    const { weight } = root;
    const change = world.edit(target, store, edit, () => quotas.check(target, root.weight - weight));
    quotas.add(target, root.weight - weight);
    return change;
  }

  function changeProp(action: Action): void {
    const target = action.target as ActorRecord;
    const props = target.tree('props');
    const sum = changedProp(props, target.name, action.args);
    const change = apply(target, 'props', ['set', props.root.id, action.args[0] as string, sum, 0, undefined]);
    // It undoes nothing, but a plain write may undo it.
    if (change) lostWrites.note('set', change, writerOf(action), world.edits);
  }

  function begin(action: Action): void {
    const target = action.target as ActorRecord;
    const store = action.args[0] as Store;
    const writer = writerOf(action);
    let warning: string | undefined;
    for (const edit of unpackEdits(action.args.slice(1))) {
      const change = apply(target, store, edit);
      const other = change && lostWrites.note(edit[0], change, writer, world.edits);
      if (!change) {
        warning ??= `this change to the ${store} of "${target.name}" is lost: what it changes had just been replaced or removed`;
      } else if (other !== undefined) {
        const what = `${store === 'props' ? 'props.' : ''}${locate(change.branch, change.key).name}`;
        const isNumber = store === 'props' && !change.branch.parent && typeof change.after === 'number';
        const remedy = isNumber ? `; to add or subtract, use changeProp("${change.key}", amount)` : '';
        warning ??= `this write to ${what} of "${target.name}" overwrites one by "${other}" that this script had not seen${remedy}`;
      }
    }
    if (warning) warn(action, warning);
  }

  return { $put: { begin }, $splice: { begin }, changeProp: { begin: changeProp } };
}
