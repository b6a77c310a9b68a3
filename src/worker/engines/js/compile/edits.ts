import MagicString from 'magic-string';

interface Span {
  readonly start: number;
  readonly end: number;
}

/**
 * Edits that leave every line where it was. Nothing inserted holds a line break, and what is
 * replaced keeps its own. Wrap outer spans before inner ones; replace after all wrapping.
 */
export class Edits {
  private readonly output: MagicString;

  constructor(private readonly text: string) {
    this.output = new MagicString(text);
  }

  wrap({ start, end }: Span, before: string, after: string): void {
    this.output.appendRight(start, before);
    this.output.prependLeft(end, after);
  }

  /** Wraps what lies between a block's braces. */
  wrapInside({ start, end }: Span, before: string, after: string): void {
    this.output.prependLeft(start + 1, before);
    this.output.appendRight(end - 1, after);
  }

  /** Inserts at the end of what lies before `position`, inside any wrapping made so far. */
  insert(position: number, text: string): void {
    this.output.prependLeft(position, text);
  }

  replace({ start, end }: Span, text: string): void {
    this.output.update(start, end, text + this.text.slice(start, end).replace(/[^\n]/g, '') || ' ');
  }

  toString(): string {
    return this.output.toString();
  }
}

/** A string literal that stays on one line. */
export function literal(value: unknown): string {
  return JSON.stringify(value).replace(/[\u2028\u2029]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16)}`);
}
