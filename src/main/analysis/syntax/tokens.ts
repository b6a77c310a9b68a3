export interface Token {
  /** An `unclosed` one is a string or comment with no end. The list ends with one of the kind `end`. */
  readonly kind: 'name' | 'keyword' | 'number' | 'string' | 'unclosed' | 'symbol' | 'end';
  readonly text: string;
  readonly from: number;
  readonly to: number;
  readonly line: number;
  readonly startsLine: boolean;
  /** The column of its line's first token. */
  readonly indent: number;
}

/** A language's words. The patterns are sticky. */
export interface Lexicon {
  readonly keywords: ReadonlySet<string>;
  /** White space, or a comment. */
  readonly blank: RegExp;
  readonly name: RegExp;
  readonly longString: RegExp;
  readonly unclosed: RegExp;
  /** A literal that can stand only where a value is due. */
  readonly regExp?: RegExp;
}

const STRING = /"(?:[^"\\\n]|\\[^])*"|'(?:[^'\\\n]|\\[^])*'/y;
const NUMBER = /0x[\da-f]+|\d+(?:\.(?!\.)\d*)?(?:e[+-]?\d+)?/iy;
/** The operators of both languages, and of those that learners bring with them. */
const SYMBOL = /[=!]==|\.\.[.=]?|[-+*/%^=~!<>:]=|=[<>]|<>|&&|\|\||\+\+|--|\*\*|\/[/*]|::|[^]/uy;

export const endsValue = ({ kind, text }: Token): boolean =>
  kind === 'name' || kind === 'number' || kind === 'string' || /^([)\]}]|true|false|nil|null|this)$/.test(text);

export const isValue = ({ kind, text }: Token): boolean =>
  kind === 'name' || kind === 'number' || kind === 'string' || /^(true|false|nil|null)$/.test(text);

/** Splits any text into tokens, where a parser would stop at the first one that is wrong. */
export function tokenize(source: string, lexicon: Lexicon): Token[] {
  const tokens: Token[] = [];
  let [from, line, lineStart, indent, lastLine] = [0, 1, 0, 0, 0];
  const read = (pattern: RegExp | undefined): string | undefined =>
    pattern && ((pattern.lastIndex = from), pattern.exec(source)?.[0]);
  while (from < source.length) {
    const last = tokens.at(-1);
    let text: string | undefined;
    let kind: Token['kind'] | undefined;
    if ((text = read(lexicon.blank))) kind = undefined;
    else if ((text = read(lexicon.name))) kind = lexicon.keywords.has(text) && last?.text !== '.' ? 'keyword' : 'name';
    else if ((text = read(NUMBER))) kind = 'number';
    else if ((text = read(STRING) ?? read(lexicon.longString))) kind = 'string';
    else if ((text = read(lexicon.unclosed))) kind = 'unclosed';
    else if (!(last && endsValue(last)) && (text = read(lexicon.regExp))) kind = 'string';
    else [text, kind] = [read(SYMBOL)!, 'symbol'];
    const startsLine = line > lastLine;
    if (kind && startsLine) indent = source.slice(lineStart, from).replaceAll('\t', '    ').length;
    if (kind) tokens.push({ kind, text, from, to: from + text.length, line, startsLine, indent });
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1))
      [line, lineStart] = [line + 1, from + at + 1];
    if (kind) lastLine = line;
    from += text.length;
  }
  tokens.push({ kind: 'end', text: '', from, to: from, line: Math.max(1, lastLine), startsLine: true, indent: 0 });
  return tokens;
}
