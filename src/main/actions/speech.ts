import { Mistake } from '../../shared/values/mistake.ts';
import { describe } from '../../shared/values/values.ts';
import { type Action, Hold, type Speech, type Verb } from './action.ts';
import type { Actions } from './actions.ts';

const fallSilent = ({ target }: Action): void => (target.speech = undefined);

/** Tells a host that shows its own dialogue when each question has closed. */
export class Closings {
  private readonly open = new WeakMap<Action, AbortController>();

  signalFor(action: Action): AbortSignal {
    if (!this.open.has(action)) this.open.set(action, new AbortController());
    return this.open.get(action)!.signal;
  }

  close(action: Action): void {
    fallSilent(action);
    this.open.get(action)?.abort();
  }
}

/** `say` and `ask`. `onSpeech` hears of each as it begins, and of an open question again after a load. */
export function speechVerbs(
  actions: Actions,
  onSpeech: (action: Action, speech: Speech, closed?: AbortSignal) => void,
): Record<'say' | 'ask', Verb> {
  const closings = new Closings();

  function open(action: Action, resumed: boolean): void {
    const [text, choices] = action.args as [string, string[]];
    if (!choices.length) throw new Mistake('ask: choices must hold at least one text');
    let beginning = !resumed;
    const answer = (choice: string | number): void => {
      const chosen = typeof choice === 'number' ? choices[choice] : choices.find((other) => other === choice);
      if (chosen === undefined)
        throw new Mistake(`answer: ${describe(choice)} is not one of ${choices.map(describe).join(', ')}`);
      actions.finish(action, beginning ? action.time : actions.now, false, chosen);
    };
    onSpeech(
      action,
      (action.target.speech = { text, choices: Object.freeze(choices), answer }),
      closings.signalFor(action),
    );
    beginning = false;
  }

  return {
    say: {
      holds: Hold.speech,
      label: () => 'Speaking',
      rest: ({ args: [text], time, end }, left) => [text, (end - time) * left],
      end: fallSilent,
      begin(action) {
        const [text, seconds] = action.args as [string, number?];
        onSpeech(action, (action.target.speech = { text }));
        // Without a time, long enough to read it.
        return seconds ?? 1 + text.length / 20;
      },
      resume: ({ target, args }) => void (target.speech = { text: args[0] as string }),
    },
    ask: {
      holds: Hold.speech,
      label: () => 'Asking',
      end: (action) => closings.close(action),
      begin: (action) => (open(action, false), Infinity),
      resume: (action) => open(action, true),
    },
  };
}
