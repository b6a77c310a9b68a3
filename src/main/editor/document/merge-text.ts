import { diffArrays } from 'diff';

/** Past this many changed lines, a search for the unchanged ones between them would take too long. */
const MOST_CHANGED_LINES = 2000;

/** The items from `from` up to `to` are replaced. */
export interface Hunk {
  readonly from: number;
  to: number;
  items: readonly string[];
}

export function hunksBetween(before: string[], after: string[]): Hunk[] {
  const runs = diffArrays(before, after, { maxEditLength: MOST_CHANGED_LINES });
  if (!runs) return [{ from: 0, to: before.length, items: after }];
  const hunks: Hunk[] = [];
  let at = 0;
  for (const { added, removed, value } of runs) {
    if ((added || removed) && hunks.at(-1)?.to !== at) hunks.push({ from: at, to: at, items: [] });
    if (added) hunks.at(-1)!.items = value;
    else at += value.length;
    if (removed) hunks.at(-1)!.to = at;
  }
  return hunks;
}

/** Lines that were edited one for one are a hunk each, so that they stand in the way of no neighbour. */
const byLine = (hunk: Hunk): Hunk[] =>
  hunk.items.length === hunk.to - hunk.from
    ? hunk.items.map((item, i) => ({ from: hunk.from + i, to: hunk.from + i + 1, items: [item] }))
    : [hunk];

/**
 * Merges two edits of a text, line by line. Where both changed the same lines, or inserted at the same
 * place, `prefersTheirs` is given the line's number in the result and each side's lines.
 */
export function mergeText(
  base: string,
  ours: string,
  theirs: string,
  prefersTheirs: (line: number, ours: string[], theirs: string[]) => boolean,
): string {
  const lines = base.split('\n');
  const hunks = [ours, theirs]
    .flatMap((text, side) =>
      hunksBetween(lines, text.split('\n'))
        .flatMap(byLine)
        .map((hunk) => ({ ...hunk, side })),
    )
    .sort((a, b) => a.from - b.from || a.to - b.to);
  const merged: string[] = [];
  const append = (more: string[]): void => more.forEach((line) => merged.push(line));
  let at = 0;
  for (let next = 0; next < hunks.length;) {
    const group = [hunks[next++]];
    const { from } = group[0];
    let { to } = group[0];
    while (next < hunks.length && (hunks[next].from < to || hunks[next].to === from)) {
      to = Math.max(to, hunks[next].to);
      group.push(hunks[next++]);
    }
    const [our, their] = [0, 1].map((side) => {
      let done = from;
      const parts = group
        .filter((hunk) => hunk.side === side)
        .flatMap((hunk) => {
          const unchanged = lines.slice(done, hunk.from);
          done = hunk.to;
          return [...unchanged, ...hunk.items];
        });
      return [...parts, ...lines.slice(done, to)];
    });
    append(lines.slice(at, from));
    const agree = our.length === their.length && our.every((line, i) => line === their[i]);
    const takesTheirs = group.length === 1 ? group[0].side : !agree && prefersTheirs(merged.length + 1, our, their);
    append(takesTheirs ? their : our);
    at = to;
  }
  append(lines.slice(at));
  return merged.join('\n');
}
