import type { ReactNode } from 'react';
import type { ActorId } from '../document/project.ts';
import { differences } from '../model/differences.ts';
import { boundActor } from '../model/live-actors.ts';
import { isLookingBack, session } from '../model/play.ts';
import { type State, useEditor } from '../model/store.ts';

const MEANINGS = {
  absent: 'It is not on the stage being played.',
  breakpoint: 'It has stopped at a breakpoint.',
  failed: 'Its script has failed.',
  looping: 'Its script computes without a wait.',
  differs: 'The stage has another version of it.',
};

function statusOf({ stage, stop }: State, id: ActorId): keyof typeof MEANINGS | undefined {
  if (!session.timeline) return undefined;
  const actor = boundActor(stage, id);
  if (!actor) return 'absent';
  if (stop?.actor === actor) return 'breakpoint';
  if (actor.state === 'failed') return 'failed';
  if (session.debug?.isBusy(actor)) return 'looping';
  const { actors, steps } = differences();
  const waits = steps.some((step) => step.actor === id && (!step.input || step.refusal || isLookingBack() || stop));
  return actors.has(actor) || waits ? 'differs' : undefined;
}

/** A word for the actor list, during play. It is no part of the row's name. */
export function ActorStatus({ id }: { id: ActorId }): ReactNode {
  const status = useEditor((state) => statusOf(state, id));
  return status && <span className="actor-status" data-status={status} title={MEANINGS[status]} aria-hidden />;
}
