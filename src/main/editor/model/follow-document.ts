// Gives the stage being played the document's edits, whether they come from a field, from Undo or from elsewhere. While
// an earlier moment is looked at they wait, so as to cut no recording short. Texts of scripts wait for Run.
import { messageOf } from '../../../shared/values/mistake.ts';
import type { Input } from '../../debug/index.ts';
import type { Stage } from '../../index.ts';
import { newId, type Project } from '../document/project.ts';
import { bindActors } from './live-actors.ts';
import { isLookingBack, session } from './play.ts';
import { type Given, givenOf, type Step, stepsTo } from './stage-steps.ts';
import { get, notify } from './store.ts';

const EDITS = ['set', 'spawn', 'remove', 'equip', 'connect', 'disconnect', 'declare'];

interface Following {
  readonly given: Given;
  /** Why the stage refused a step, by what the step changes. They are tried again after the next edit. */
  readonly refusals: Map<string, string>;
  /** The document that it has caught up with. */
  scene?: Project['scene'];
  /** It has replayed an edit that was not made to this project. */
  hasForeignEdits?: true;
}

/** A recorded input names its entry here, so that a replay knows which of the document's edits it has had. */
const effects = new Map<string, Step['done']>();
let following: Following | undefined;
let work = Promise.resolve();

export function stopFollowing(): void {
  effects.clear();
  following = undefined;
}

/** Takes a stage that has just been loaded from `played`. */
export function followOn(stage: Stage, played: Project): void {
  bindActors(stage, played);
  following = { given: givenOf(stage, played), refusals: new Map() };
}

export function noteInput(input: Input, result: unknown): void {
  const { edit = '' } = input as { edit?: string };
  if (!following) return;
  if (effects.has(edit)) {
    effects.get(edit)?.(following.given, result);
    following.given.settled = undefined;
  } else if (EDITS.includes(input.kind)) following.hasForeignEdits = true;
}

export const hasForeignEdits = (): boolean => !!following?.hasForeignEdits;

/** The edits that the stage has not had. */
export function stepsLeft(): (Step & { refusal?: string })[] {
  if (!following) return [];
  const { given, refusals } = following;
  return stepsTo(given, get()).map((step) => ({ ...step, refusal: refusals.get(step.what) }));
}

async function catchUp(own: Following): Promise<void> {
  for (let isStirred = true; isStirred && following === own;) {
    const project = get();
    if (own.scene !== project.scene) own.refusals.clear();
    own.scene = project.scene;
    isStirred = false;
    for (const { what, input, done } of stepsTo(own.given, project)) {
      if (!input || own.refusals.has(what)) continue;
      const labelled = (stage: Stage): Input | undefined => {
        // A seek has come between, so the rest waits for the next call.
        if (stage !== own.given.stage || get().seeking !== undefined) return (own.scene = undefined);
        const made = input();
        if (!made) return undefined;
        const edit = newId();
        effects.set(edit, done);
        isStirred = true;
        return Object.assign(made, { edit });
      };
      await session.timeline?.input(labelled).catch((error) => own.refusals.set(what, messageOf(error)));
    }
  }
  session.revision++;
}

/** Resolves once the stage has had every edit that it can take. With `playsOn`, that may discard a recorded future. */
export function followDocument(playsOn = false): Promise<void> {
  return (work = work.then(async () => {
    if (following && session.timeline && following.scene !== get().scene && (playsOn || !isLookingBack()))
      await catchUp(following).catch(notify);
  }));
}
