import type { Command } from '../../../shared/commands.ts';
import type { Token } from './tokens.ts';

export type Edit = readonly [from: number, to: number, insert: string];

/** What is wrong, and the edits that would mend it. One with no edits is taken without a trial. */
export interface Repair {
  readonly message: string;
  readonly edits: readonly Edit[];
  /** The edits only prove the diagnosis, and are not what the author should write. */
  readonly isTrialOnly?: boolean;
  /** It is a mistake even if the parser, which has misread it, then stops at the same place. */
  readonly isSure?: boolean;
}

/** Recognises one kind of mistake at a token. */
export type Mend = (site: Site) => Repair | false | undefined;

/** A text that does not parse. */
export interface Broken {
  readonly source: string;
  readonly tokens: readonly Token[];
  /** The index of the token at which the parser stopped, and its words. */
  readonly stop: number;
  readonly complaint: string;
  readonly commands: ReadonlyMap<string, Command>;
  readonly keywords: ReadonlySet<string>;
}

export const swap = (token: Token, text: string, last = token): Edit => [token.from, last.to, text];
export const before = ({ from }: Token, text: string): Edit => [from, from, text];
export const after = ({ to }: Token, text: string): Edit => [to, to, text];
export const repair = (message: string, ...edits: Edit[]): Repair => ({ message, edits });
export const trial = (message: string, ...edits: Edit[]): Repair => ({ message, edits, isTrialOnly: true });

const NOTHING: Token = { kind: 'end', text: '', from: 0, to: 0, line: 0, startsLine: true, indent: 0 };
/** No more of a line is looked at, in tokens to each side. */
const LONGEST_LINE = 100;
const HEADS = /^(if|elseif|while|for|until|function)$/;
const BEFORE_STATEMENT = /^(then|do|else|end|repeat|[;{})])$/;

/** A token near a syntax error, with the tokens round it. */
export class Site {
  readonly token: Token;
  readonly text: string;
  /** The tokens before and after it on its line. */
  readonly earlier: readonly Token[];
  readonly rest: readonly Token[];

  constructor(
    readonly broken: Broken,
    readonly index: number,
  ) {
    const { tokens } = broken;
    this.token = tokens[index];
    this.text = this.token.text;
    let [first, end] = [index, index + 1];
    while (!tokens[first].startsLine && first > index - LONGEST_LINE) first--;
    while (tokens[end] && !tokens[end].startsLine && end < index + LONGEST_LINE) end++;
    this.earlier = tokens.slice(first, index);
    this.rest = tokens.slice(index + 1, end);
  }

  get previous(): Token {
    return this.at(-1);
  }

  get next(): Token {
    return this.at(1);
  }

  /** The last token of its line. */
  get last(): Token {
    return this.rest.at(-1) ?? this.token;
  }

  get isStop(): boolean {
    return this.index === this.broken.stop;
  }

  get startsStatement(): boolean {
    return this.token.startsLine || BEFORE_STATEMENT.test(this.previous.text);
  }

  /** The keyword on its line whose header it is in, such as `if`. */
  get head(): string | undefined {
    return this.earlier.findLast(({ text }) => HEADS.test(text) || text === 'then' || text === 'do')?.text;
  }

  at(offset: number): Token {
    return this.broken.tokens[this.index + offset] ?? NOTHING;
  }

  is(...texts: string[]): boolean {
    return texts.includes(this.text);
  }

  /** The first of these that comes after it on its line. */
  find(...texts: string[]): Token | undefined {
    return this.rest.find(({ text }) => texts.includes(text));
  }

  slice(first: Token, last: Token): string {
    return this.broken.source.slice(first.from, last.to);
  }

  /** The token before another. */
  justBefore(token: Token): Token {
    return this.broken.tokens[this.broken.tokens.indexOf(token, this.index) - 1];
  }

  /** The bracket that closes this one. */
  closer(): Token | undefined {
    let depth = 0;
    for (const token of this.broken.tokens.slice(this.index)) {
      if (token.kind !== 'symbol') continue;
      if ('([{'.includes(token.text)) depth++;
      else if (')]}'.includes(token.text) && !--depth) return token;
    }
    return undefined;
  }

  /** The index of the innermost bracket that is open here, or -1. */
  opener(): number {
    for (let index = this.index - 1, depth = 0; index >= 0; index--) {
      const { kind, text } = this.broken.tokens[index];
      if (kind !== 'symbol') continue;
      if (')]}'.includes(text)) depth++;
      else if ('([{'.includes(text) && !depth--) return index;
    }
    return -1;
  }
}
