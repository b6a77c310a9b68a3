import { type Hunk, hunksBetween } from './merge-text.ts';

const MOST_KEPT = 32;

export interface MappedLine {
  readonly line: number;
  /** `kept` reads as it did, apart from its indentation. For `gone`, `line` is where it would be. */
  readonly fate: 'kept' | 'edited' | 'gone';
}

interface Comparison {
  readonly from: string;
  readonly to: string;
  readonly lines: readonly string[];
  readonly hunks: readonly Hunk[];
  readonly count: number;
}

const recent: Comparison[] = [];

export const linesOf = (text: string): string[] => text.split(/\r\n?|\n/).map((line) => line.trim());

/** How many items two lists share at their starts, and then at their ends. */
function sharedEnds(a: ArrayLike<string>, b: ArrayLike<string>): [number, number] {
  const most = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < most && a[head] === b[head]) head++;
  while (head + tail < most && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
  return [head, tail];
}

function compare(from: string, to: string): Comparison {
  const known = recent.find((each) => each.from === from && each.to === to);
  if (known) return known;
  const [lines, after] = [linesOf(from), linesOf(to)];
  // Among equal lines a diff may choose any, and this keeps one edit in one place.
  const [head, tail] = sharedEnds(lines, after);
  const hunks = hunksBetween(lines.slice(head, lines.length - tail), after.slice(head, after.length - tail)).map(
    (hunk) => ({ ...hunk, from: hunk.from + head, to: hunk.to + head }),
  );
  if (recent.unshift({ from, to, lines, hunks, count: after.length }) > MOST_KEPT) recent.pop();
  return recent[0];
}

/** The index of the line that is most like `text`, if it shares at least half of the shorter one. Otherwise -1. */
function mostAlike(text: string, lines: readonly string[]): number {
  let [best, most] = [-1, 0];
  lines.forEach((line, i) => {
    const [head, tail] = sharedEnds(text, line);
    if (head + tail > most && 2 * (head + tail) >= Math.min(text.length, line.length)) [best, most] = [i, head + tail];
  });
  return best;
}

/** Finds a line of one version of a text in another. */
export function mapLine(from: string, to: string, line: number): MappedLine {
  if (from === to) return { line, fate: 'kept' };
  const { lines, hunks, count } = compare(from, to);
  const text = lines[line - 1];
  let shift = 0;
  const placed = hunks.map((hunk) => {
    const start = hunk.from + shift + 1;
    shift += hunk.items.length - (hunk.to - hunk.from);
    return { ...hunk, start, shift };
  });
  const last = placed.findLast((hunk) => hunk.from < line);
  if (!last || last.to < line) return { line: line + (last?.shift ?? 0), fate: 'kept' };
  const moved = text ? placed.find(({ items }) => items.includes(text)) : undefined;
  if (moved) return { line: moved.start + moved.items.indexOf(text), fate: 'kept' };
  const at = last.items.length === last.to - last.from ? line - 1 - last.from : mostAlike(text, last.items);
  return at < 0 ? { line: Math.min(last.start, count), fate: 'gone' } : { line: last.start + at, fate: 'edited' };
}
