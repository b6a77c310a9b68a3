import type { Finding } from '../../../shared/script-setting.ts';
import type { Broken } from './site.ts';
import type { Token } from './tokens.ts';

/** What closes each thing that opens. */
export type Pairs = ReadonlyMap<string, string>;

interface Opened {
  readonly token: Token;
  readonly closer: string;
  /** That of the line on which its statement starts. */
  readonly indent: number;
  readonly isElseIf: boolean;
  /** A loop's header, whose `do` opens nothing more. */
  awaitsDo: boolean;
}
type Closed = readonly [Opened, Token];

const isBracket = (text: string): boolean => /^\W$/.test(text);
const named = ({ token }: Opened): string => `the "${token.text}" on line ${token.line}`;

/** Matches openers with closers, up to the first token that does not fit. */
function match(tokens: readonly Token[], pairs: Pairs): { open: Opened[]; closed: Closed[]; misfit: Token } {
  const [open, closed]: [Opened[], Closed[]] = [[], []];
  const closers = new Set(pairs.values());
  for (const [index, token] of tokens.entries()) {
    if (token.kind !== 'keyword' && token.kind !== 'symbol') continue;
    const { text } = token;
    const [top, previous] = [open.at(-1), tokens[index - 1]];
    if (text === 'do' && top?.awaitsDo) top.awaitsDo = false;
    else if (pairs.has(text)) {
      const { indent } = text === '{' && previous && closed.at(-1)?.[1] === previous ? closed.at(-1)![0] : token;
      const isElseIf = text === 'if' && previous?.text === 'else' && !token.startsLine;
      open.push({ token, closer: pairs.get(text)!, indent, isElseIf, awaitsDo: text === 'for' || text === 'while' });
    } else if (closers.has(text)) {
      if (top?.closer !== text) return { open, closed, misfit: token };
      closed.push([open.pop()!, token]);
    } else if (pairs.has('if') && /^else(if)?$/.test(text) && top?.token.text !== 'if')
      return { open, closed, misfit: token };
  }
  return { open, closed, misfit: tokens.at(-1)! };
}

/** A block that lacks its end takes that of the block round it, so indentation tells which one it is. */
function unclosed(left: Opened, closed: readonly Closed[], tokens: readonly Token[]): Finding {
  const inside = closed.filter(([{ token, closer }]) => token.from > left.token.from && closer === left.closer);
  const chained =
    inside.find(([{ isElseIf, token }]) => isElseIf && token.indent === left.indent)?.[0] ?? (left.isElseIf && left);
  if (chained) {
    const message = `"else if" opens a second "if", so ${named(left)} has no "end". Write "elseif" as one word`;
    return { kind: 'syntax', line: chained.token.line, message };
  }
  const opened = inside.find(([{ indent }, end]) => end.startsLine && end.indent < indent)?.[0] ?? left;
  const later = tokens.filter(({ from, startsLine, kind }) => from > opened.token.from && startsLine && kind !== 'end');
  const outdented = later.findIndex(
    ({ indent, text }) => indent <= opened.indent && !(opened.closer === 'end' && /^else(if)?$/.test(text)),
  );
  const where = outdented > 0 && opened.closer !== ')' ? `before line ${later[outdented].line}` : 'where it should end';
  const closer = opened.closer === 'until' ? '"until" and a condition' : `"${opened.closer}"`;
  const message = `${named(opened)} is never closed: its "${opened.closer}" is missing. Add ${closer} ${where}`;
  return { kind: 'syntax', line: opened.token.line, message };
}

function extra({ text, line }: Token, closed: readonly Closed[], pairs: Pairs): Finding {
  const isElse = text.startsWith('else');
  const alike = closed.filter(([{ token, closer }]) => (isElse ? token.text === 'if' : closer === text));
  const early = alike.find(([{ indent }, end]) => end.startsLine && end.indent > indent);
  const last = isElse || !early ? alike.at(-1) : early;
  const opener = isElse ? 'if' : text === 'end' ? '' : [...pairs].find(([, closer]) => closer === text)![0];
  const isRelated = last && (!/^[)\]]$/.test(text) || last[1].line === line);
  const why = isRelated
    ? `${named(last[0])} is already closed${last[1].line < line ? `, on line ${last[1].line}` : ''}`
    : `no ${opener ? `"${opener}"` : 'block'} is open here`;
  const mend = isElse
    ? last
      ? 'Remove that "end": an "if" has just one, after its last branch'
      : 'Put it inside an "if"'
    : `Remove the extra "${text}"${opener && `, or add its "${opener}"`}`;
  return { kind: 'syntax', line, message: `unexpected "${text}": ${why}. ${mend}` };
}

/** The missing, extra or wrong bracket or `end` that has stopped the parser, if there is one. */
export function imbalance({ tokens, stop }: Broken, pairs: Pairs): Finding | undefined {
  const { open, closed, misfit } = match(tokens, pairs);
  const stopped = tokens[stop];
  const top = open.at(-1);
  const fits = open.findLastIndex(({ token, closer }) =>
    misfit.text.startsWith('else') ? token.text === 'if' : closer === misfit.text,
  );
  const isWrongKind = top && fits < 0 && misfit.kind !== 'end' && isBracket(top.closer) === isBracket(misfit.text);
  // Counting tells a bracket of the wrong kind from one too many.
  const count = (text: string): number => tokens.filter((token) => token.text === text).length;
  const lacksCloser =
    top && (isBracket(top.closer) ? count(top.token.text) > count(top.closer) : !misfit.text.startsWith('else'));
  if (isWrongKind && lacksCloser && stopped.from >= top.token.from) {
    const message = `${named(top)} must be closed by "${top.closer}", not by "${misfit.text}". Write "${top.closer}" here`;
    return { kind: 'syntax', line: misfit.line, message };
  }
  if (fits < 0 && misfit.kind !== 'end' && !(lacksCloser && isBracket(top.closer)))
    return misfit.line <= stopped.line ? extra(misfit, closed, pairs) : undefined;
  const left = open
    .slice(fits + 1)
    .findLast(({ token, closer }) => token.from < stopped.from && (isBracket(closer) || stopped.from >= misfit.from));
  return left && unclosed(left, closed, tokens);
}
