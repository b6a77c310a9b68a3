import { after, type Mend, repair, swap, trial } from './site.ts';

const CURLY = /[“”„‟«»″＂‘’‚‛′´]/g;
const DASH = /[\u2010-\u2015\u2212]/;
const INVISIBLE = /[\p{Z}\p{Cf}\p{Cc}]/u;
const SIGNS: Readonly<Record<string, string>> = { '×': '*', '·': '*', '÷': '/', '≤': '<=', '≥': '>=' };

const codeOf = (character: string): string =>
  `U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')}`;

/** Word processors and phones curl quotes. Those inside a string that is whole are only text. */
const curlyQuotes: Mend = ({ token, text, rest }) => {
  const [curly] = ((token.kind === 'symbol' || token.kind === 'unclosed') && text.match(CURLY)) || [];
  if (!curly) return false;
  const line = [token, ...rest].filter(({ kind }) => kind !== 'string');
  const marks = line.flatMap(({ text: own, from }) =>
    [...own.matchAll(/["'“”„‟«»″＂‘’‚‛′´]/g)].map(({ index }) => from + index),
  );
  // An unclosed string may hold a curly apostrophe, and simply lack its end.
  if (token.kind === 'unclosed' && /^"[^“”]*$/.test(text)) return false;
  const message = `${curly} is a curly quote, as a word processor makes, and code needs straight quotes: " or '`;
  return repair(message, ...[...new Set([marks[0], marks.at(-1)!])].map((at) => [at, at + 1, '"'] as const));
};

const unclosed: Mend = (site) => {
  const { token, text, earlier } = site;
  if (token.kind !== 'unclosed') return false;
  const [opener] = /^(?:--)?\[=*\[|^\/\*|^./.exec(text)!;
  if (!`"'`.includes(opener)) {
    const closer = opener === '/*' ? '*/' : opener.replace('--', '').replaceAll('[', ']');
    const what = /^[-/]/.test(opener) ? 'comment' : 'text';
    return repair(
      `the ${what} that starts with ${opener} on line ${token.line} is never closed. End it with ${closer}`,
    );
  }
  const cut = earlier.find((each, i) => each.text[0] === opener && (earlier[i + 1] ?? token).from === each.to);
  if (cut && opener === "'") {
    const message = 'the apostrophe ends the text too soon. Put the text in double quotes';
    return repair(message, [cut.from, cut.from + 1, '"'], [token.from, token.from + 1, '"']);
  }
  const [, body, tail] = /^(.*?)(["']?[\s);]*)$/s.exec(text.slice(0, 500))!;
  const end = token.from + body.length;
  if (body && /^["']/.test(tail))
    return repair(`this text starts with ${opener} and ends with ${tail[0]}. Use one kind of quote at both ends`, [
      end,
      end + 1,
      opener,
    ]);
  return trial(
    `a quote is missing: this text is never closed. Put ${opener} at both of its ends, on one line`,
    body ? [end, end, opener] : after(token, opener),
  );
};

/** The mistakes in single characters, which are alike in both languages. */
export function characterMends(comment: string, unequal: string): Mend[] {
  const stray: Mend = ({ token, text, previous, next, startsStatement }) => {
    if (token.kind !== 'symbol' || /^[!-~]+$/.test(text)) return false;
    if (INVISIBLE.test(text)) {
      const message = `this line has an invisible character or odd space (${codeOf(text)}) ${token.startsLine ? 'at its start' : `after "${previous.text.slice(-20)}"`}, which often comes with pasted text. Delete it, or type the line again`;
      return trial(message, swap(token, ' '));
    }
    if (DASH.test(text)) {
      if (startsStatement && next.kind !== 'number')
        return repair(
          `${text} is a dash, as a word processor makes. A comment starts with ${comment}`,
          swap(token, comment),
        );
      return repair(`${text} is a dash, as a word processor makes, and not the minus sign "-"`, swap(token, '-'));
    }
    const plain = text === '≠' ? unequal : (SIGNS[text] ?? text.normalize('NFKC'));
    if (/^[!-/:-~]+$/.test(plain) && !/\p{L}/u.test(text))
      return repair(`code cannot use ${text} (${codeOf(text)}). Type "${plain}" in its place`, swap(token, plain));
    if (/[\p{L}\p{M}]/u.test(text))
      return trial(
        `a name cannot hold "${text}". Use the letters a to z, digits and _, or put text in quotes`,
        swap(token, 'x'),
      );
    return repair(
      `${text} (${codeOf(text)}) has no meaning in code. Remove it, or put text in quotes`,
      swap(token, ''),
    );
  };
  return [curlyQuotes, stray, unclosed];
}
