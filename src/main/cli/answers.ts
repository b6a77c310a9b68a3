import { createInterface, type Interface } from 'node:readline';
import { plainText } from '../../shared/paths.ts';
import { messageOf } from '../../shared/values/mistake.ts';
import type { Stage, StageEvents } from '../index.ts';
import { line } from './report.ts';

type Question = StageEvents['ask'];

/** Answers a stage's questions with the lines of standard input, which is not touched until one needs it. */
export class Answers {
  private readonly open: Question[] = [];
  private reader: Interface | undefined;
  private lines: AsyncIterator<string, undefined> | undefined;
  private ended = false;

  /** With `prompts`, questions are written to standard error, for a person whom no report shows them. */
  constructor(
    stage: Stage,
    private readonly prompts: boolean,
  ) {
    // A scene that only offers choices runs unattended, and must not wait on a pipe that nobody writes to.
    let isTyped: boolean | undefined;
    const mentionsTyping = (): boolean =>
      stage.actors.some(({ scripts }) => scripts.some(({ source }) => /\bask(Text|Number)\b/.test(source)));
    stage.on('ask', (question) => {
      isTyped = question.choices ? (isTyped ?? mentionsTyping()) : true;
      if (isTyped) this.open.push(question);
    });
  }

  /** Answers the questions that are open, oldest first. The stage's clock stands still meanwhile. */
  async give(): Promise<void> {
    for (let question; !this.ended && (question = this.open.shift());) {
      const { actor, text, choices, answer } = question;
      if (actor.speech?.answer !== answer) continue;
      if (this.prompts) line(process.stderr, `${actor.name} asks: ${text}`);
      const typed = await this.nextLine();
      if (typed === undefined)
        return line(process.stderr, `warning: standard input has ended, and "${text}" has no answer (${actor.name})`);
      try {
        answer(choices?.find((choice) => choice.toLowerCase() === typed.trim().toLowerCase()) ?? typed);
      } catch (error) {
        line(process.stderr, `warning: ${messageOf(error)}`);
        this.open.unshift(question);
      }
    }
  }

  close(): void {
    this.reader?.close();
    if (this.reader) process.stdin.destroy();
  }

  private async nextLine(): Promise<string | undefined> {
    this.reader ??= createInterface({ input: process.stdin, crlfDelay: Infinity });
    const { value } = await (this.lines ??= this.reader[Symbol.asyncIterator]()).next();
    this.ended = value === undefined;
    return value && plainText(value);
  }
}
