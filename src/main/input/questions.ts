import { LONGEST_ANSWER } from '../../shared/answers.ts';
import { check } from '../../shared/parameters.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import { type Action, Hold, type Verb } from '../actions/action.ts';
import type { Actions } from '../actions/actions.ts';
import { Closings } from '../actions/speech.ts';
import { actorOf } from '../actors/actor.ts';
import type { Events } from '../actors/events.ts';
import type { Capability } from '../capabilities/capability.ts';
import { readNumber } from './read-number.ts';

/** A listener that answers at once, and wrongly, would otherwise be asked for ever. */
const MOST_TRIES_AT_ONCE = 100;

/** Questions whose answers are typed. */
export class Questions implements Capability<'questions'> {
  private readonly closings = new Closings();
  readonly verbs = { askText: this.verb('text'), askNumber: this.verb('number') };

  constructor(
    private readonly actions: Actions,
    private readonly events: Events,
  ) {}

  private verb(expects: 'text' | 'number'): Verb {
    return {
      holds: Hold.speech,
      label: () => 'Asking',
      end: (action) => this.closings.close(action),
      begin: (action) => (this.open(action, expects, true), Infinity),
      resume: (action) => this.open(action, expects, false),
    };
  }

  private open(action: Action, expects: 'text' | 'number', isNew: boolean): void {
    const { actions, events } = this;
    const { target } = action;
    const text = action.args[0] as string;
    let beginning = isNew;
    let depth = 0;
    const now = (): number => (beginning ? action.time : actions.now);

    const ask = (problem?: string): void => {
      if (depth === MOST_TRIES_AT_ONCE)
        return actions.finish(action, now(), true, `askNumber: none of ${depth} answers in a row was a number`);
      const question = { text, expects, answer, ...(problem && { problem }) };
      target.speech = question;
      depth++;
      events.emit('ask', { actor: actorOf(target), time: now(), ...question, signal: this.closings.signalFor(action) });
      depth--;
    };
    const answer = (given: string | number): void => {
      check('answer', 'the answer', 'text', given);
      const typed = String(given);
      if (typed.length > LONGEST_ANSWER)
        throw new Mistake(`answer: it may have ${LONGEST_ANSWER} characters, got ${typed.length}`);
      if (action.state === 'ended') return;
      const value = expects === 'number' ? readNumber(typed) : typed;
      if (expects === 'number' && typeof value === 'string') ask(value);
      else actions.finish(action, now(), false, value);
    };
    ask();
    beginning = false;
  }
}
