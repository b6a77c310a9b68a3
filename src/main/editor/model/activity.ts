// What an actor is doing, in words.
import { scriptLanguageOf } from '../../../shared/actor-spec.ts';
import { busyLoop } from '../../analysis/meaning/stuck.ts';
import type { Actor } from '../../index.ts';
import { checkers, settingOf } from './checks.ts';
import { session } from './play.ts';
import { labelOf, spotOf, textFor } from './running.ts';
import { get, type Spot } from './store.ts';

/** The loop that each busy actor was found in. It is kept, since the line that is running changes all the time. */
const loops = new WeakMap<Actor, Spot>();

/** The line that an actor is stopped at, is waiting in, or last ran. */
export function spotOfActor(actor: Actor): Spot | undefined {
  const place = session.debug?.lineOf(actor);
  return place && spotOf(get().stage!, actor, place);
}

/** Where an actor computes without waiting: the loop that is least sure to end, or else its latest line. */
export function busySpot(actor: Actor): Spot | undefined {
  const spot = session.debug?.isBusy(actor) ? spotOfActor(actor) : undefined;
  const known = loops.get(actor);
  if (!spot) return void loops.delete(actor);
  if (known && spotOf(get().stage!, actor, known).source === known.source) return known;
  const [text, language] = [textFor(actor, spot.file), scriptLanguageOf(spot.file)];
  const checker = language === 'lua' || language === 'js' ? checkers.get(language) : undefined;
  const survey = text && spot.source && checker?.survey(spot.source, settingOf(text));
  if (!survey) return spot;
  loops.set(actor, { ...spot, line: busyLoop(survey, spot.line, 0).line });
  return loops.get(actor);
}

/** As `actor.activity`, which knows nothing of a stop or of a script that computes. */
export function activityOf(actor: Actor): string {
  if (get().stop?.actor === actor) return `Stopped at ${labelOf(spotOfActor(actor)!)}`;
  const busy = actor.state === 'running' ? busySpot(actor) : undefined;
  return busy ? `Looping without a wait at ${labelOf(busy)}` : actor.activity;
}
