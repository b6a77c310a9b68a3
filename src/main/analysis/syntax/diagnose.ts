// A syntax error is explained by trial. Each kind of mistake proposes a repair near the place where the parser
// stopped, and the one that lets the parser get furthest is taken for what the author meant.
import type { Command } from '../../../shared/commands.ts';
import type { Finding } from '../../../shared/script-setting.ts';
import { imbalance, type Pairs } from './balance.ts';
import { type Broken, type Mend, type Repair, Site } from './site.ts';
import { type Lexicon, tokenize } from './tokens.ts';

/** Where a parser stopped, and its own words. */
export interface Stop {
  readonly position: number;
  readonly complaint: string;
}

export interface Syntax {
  readonly lexicon: Lexicon;
  readonly pairs: Pairs;
  /** The mistakes in single characters, which are mistakes whatever follows them. */
  readonly characters: readonly Mend[];
  readonly mends: readonly Mend[];
  readonly looseMends: readonly Mend[];
}

/** Repairs are sought this many tokens to each side of the stop, and this many are tried. */
const REACH = 40;
const MOST_TRIALS = 24;
const LONGEST_SHOWN = 90;

/** The stop's line and those just before it, where a statement that was left unfinished lies. */
function sitesOf(broken: Broken): Site[] {
  const { tokens, stop } = broken;
  let [first, end] = [Math.max(0, stop - 12), Math.min(tokens.length, stop + 2)];
  while (!tokens[first].startsLine && first > stop - REACH) first--;
  while (tokens[end] && !tokens[end].startsLine && end < stop + REACH) end++;
  return Array.from({ length: end - first }, (_, offset) => new Site(broken, first + offset));
}

const lineAt = (source: string, position: number): number => source.slice(0, position).split('\n').length;

interface Outcome {
  readonly finding: Finding;
  /** How far the parser then gets, as a position in the text before the repair. */
  readonly reach: number;
}

function attempt(
  site: Site,
  { message, edits, isTrialOnly, isSure }: Repair,
  parse: (text: string) => Stop | undefined,
): Outcome {
  const { source } = site.broken;
  if (!edits.length) return { finding: { kind: 'syntax', line: site.token.line, message }, reach: Infinity };
  const ordered = edits.toSorted(([a], [b]) => b - a);
  const mended = ordered.reduce((text, [from, to, insert]) => text.slice(0, from) + insert + text.slice(to), source);
  const position = parse(mended)?.position ?? Infinity;
  const [start] = ordered.at(-1)!;
  const shift = edits.reduce(
    (sum, [from, to, insert]) => (from < position ? sum + insert.length - (to - from) : sum),
    0,
  );
  const lineEnd = `${mended}\n`.indexOf('\n', start);
  const shown = mended.slice(start && mended.lastIndexOf('\n', start - 1) + 1, lineEnd).trim();
  const isShown = !isTrialOnly && position >= lineEnd && shown && shown.length <= LONGEST_SHOWN;
  return {
    finding: {
      kind: 'syntax',
      line: lineAt(source, start),
      message: isShown ? `${message}. Write: ${shown}` : message,
    },
    reach: position - shift + (isSure ? 0.5 : 0),
  };
}

/** Says what is wrong with a text that `parse` refuses. */
export function diagnose(
  source: string,
  { position, complaint }: Stop,
  syntax: Syntax,
  commands: ReadonlyMap<string, Command>,
  parse: (text: string) => Stop | undefined,
): Finding {
  const tokens = tokenize(source, syntax.lexicon);
  const stop = tokens.findIndex(
    ({ to, kind }) => to > position || kind === 'end' || (kind === 'unclosed' && to === position),
  );
  const broken = { source, tokens, stop, complaint, commands, keywords: syntax.lexicon.keywords };
  const sites = sitesOf(broken);
  const proposals = (mends: readonly Mend[], among: readonly Site[]): [Site, Repair][] =>
    mends.flatMap((mend) =>
      among.flatMap((site) => [mend(site) || []].flat().map((made): [Site, Repair] => [site, made])),
    );
  const best = (mends: readonly Mend[]): Finding | undefined => {
    let found: Outcome | undefined;
    for (const [site, made] of proposals(mends, sites).slice(0, MOST_TRIALS)) {
      const outcome = attempt(site, made, parse);
      if (outcome.reach > (found?.reach ?? Math.max(position, site.token.from))) found = outcome;
      if (found?.reach === Infinity) break;
    }
    return found?.finding;
  };
  const explained = best([...syntax.characters, ...syntax.mends]);
  if (explained) return explained;
  const [odd] = proposals(syntax.characters, sites);
  if (odd) return attempt(...odd, parse).finding;
  return imbalance(broken, syntax.pairs) ?? best(syntax.looseMends) ?? unexplained(new Site(broken, stop));
}

function unexplained({ token, previous, broken: { complaint } }: Site): Finding {
  const [found, last] = [token, previous].map(({ text }) => text.slice(0, 20).replace(/^["']|["']$/g, ''));
  let message = `unexpected "${found}"${token.startsLine ? ' at the start of this line' : ` after "${last}"`}. Check that nothing is missing before it, or remove it`;
  if (token.kind === 'end') message = `unexpected end of the script, after "${last}". Finish this line, or remove it`;
  return { kind: 'syntax', line: token.line, message: /expected/i.test(complaint) ? message : complaint };
}
