import type { Stage, StageEvents } from '../index.ts';
import type { World } from './read-exercise.ts';
import type { Say } from './verdict.ts';

/** Plays a world's answers and keys in place of a person. */
export class ScriptedInput {
  /** Hears of each answer as it is given. */
  onAnswer: ((question: StageEvents['ask'], answer: string) => void) | undefined;
  /** The stage time of the last key's release. */
  readonly endsAt: number;
  private readonly changes: { readonly at: number; readonly key: string; readonly down: boolean }[];
  private readonly answers: string[];

  constructor(
    private readonly stage: Stage,
    { keys, answers }: World,
    private readonly say: Say,
    private readonly fail: (message: string) => void,
  ) {
    this.changes = keys
      .flatMap(({ key, at, hold }) => [
        { at: stage.time + at, key, down: true },
        { at: stage.time + at + hold, key, down: false },
      ])
      .sort((a, b) => a.at - b.at);
    this.endsAt = this.changes.at(-1)?.at ?? Infinity;
    this.changes.reverse();
    this.answers = answers.map(String).reverse();
    stage.on('ask', (question) => this.answer(question));
  }

  get hasKeysLeft(): boolean {
    return this.changes.length > 0;
  }

  /** Presses and releases the keys whose time has come. */
  press(): void {
    while (this.changes.length && this.changes.at(-1)!.at <= this.stage.time + 1e-9) {
      const { key, down } = this.changes.pop()!;
      this.stage[down ? 'keyDown' : 'keyUp'](key);
    }
  }

  private answer(asked: StageEvents['ask']): void {
    const [answer, question] = [this.answers.pop(), asked.text];
    if (answer === undefined)
      return this.fail(this.say('The script asks "{question}", and this world has no more answers.', { question }));
    const chosen = asked.choices
      ? asked.choices.find((choice) => choice.toLowerCase() === answer.toLowerCase())
      : answer;
    if (chosen === undefined)
      return this.fail(this.say('The answer "{answer}" does not fit the question "{question}".', { answer, question }));
    this.onAnswer?.(asked, chosen);
    asked.answer(chosen);
  }
}
