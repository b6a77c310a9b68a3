import { suggest } from '../../../shared/values/suggest.ts';
import { after, before, type Mend, repair, Site, swap, trial } from './site.ts';
import { endsValue, isValue } from './tokens.ts';

const UNIT = /^(px|pixels?|s|secs?|seconds?|ms|deg|degrees?|cm|steps?)$/;

/** Other languages' words and operators, each with what takes its place. */
export function foreign(language: string, table: Readonly<Record<string, string>>): Mend {
  return ({ token, text, previous, next }) => {
    if (!Object.hasOwn(table, text) || (token.kind === 'name' && next.text === '=')) return false;
    const own = table[text];
    const gap = (isTight: boolean): string => (isTight && /\w/.test(own) ? ' ' : '');
    const written = gap(previous.to === token.from && endsValue(previous)) + own + gap(next.from === token.to);
    return repair(`${language} has no "${text}": it uses "${own}"`, [
      token.from,
      own === '!' ? next.from : token.to,
      written,
    ]);
  };
}

export function foreignComment(language: string, own: string, marks: readonly string[]): Mend {
  return (site) => {
    const { token, text, broken } = site;
    if (!marks.includes(text)) return false;
    const message = `a comment in ${language} starts with "${own}", not "${text}"`;
    const end = text === '/*' ? broken.source.indexOf('*/', token.to) : -1;
    return end < 0 ? repair(message, swap(token, own)) : trial(message, [token.from, end + 2, '']);
  };
}

/** `move 10`, and `say hello`. */
export const argumentsWithoutBrackets: Mend = (site) => {
  const { token, text, next, rest, previous, broken } = site;
  const isCall = broken.commands.has(text) || site.startsStatement || /^[.:]$/.test(previous.text);
  if (token.kind !== 'name' || text === 'then' || !isCall || !rest.length || !(isValue(next) || next.text === '-'))
    return false;
  if (!broken.commands.has(text) && rest.some((each) => /^(=|then|do|\{|:)$/.test(each.text))) return false;
  const end = site.find(';', 'end', 'else', '}', 'then', 'do');
  const last = end ? site.justBefore(end) : site.last;
  const message = `what you give to ${text} must be in brackets`;
  const isProse = /^(say|print)$/.test(text) && rest.length > 1 && next.kind === 'name' && rest[1].kind === 'name';
  if (isProse) return repair(`${message}, and text in quotes`, [token.to, next.from, '("'], after(last, '")'));
  return repair(message, [token.to, next.from, '('], after(last, ')'));
};

/** A line of words, perhaps after a dash or a number, with nothing to make it a comment. */
export const prose =
  (comment: string): Mend =>
  ({ token, rest, broken }) => {
    const words = [token, ...rest].slice(/^([-*]|\d+\.)$/.test(token.text) ? 1 : 0);
    const isProse = words.every(
      ({ kind, text }) => kind !== 'string' && (kind !== 'symbol' || /^[-.,!?:]$/.test(text)),
    );
    if (
      !token.startsLine ||
      !isProse ||
      words.filter(({ kind }) => kind === 'name').length < (words[0] === token ? 3 : 1)
    )
      return false;
    if (token.kind === 'keyword' || broken.commands.has(token.text)) return false;
    return repair(
      `this line is not code. If it is a note, start it with "${comment}"`,
      words[0] === token || token.text !== '-' ? before(token, `${comment} `) : swap(token, comment),
    );
  };

export const callInSquareBrackets: Mend = (site) => {
  const closer = site.is('[') && site.broken.commands.has(site.previous.text) && site.closer();
  return closer && repair('a command is called with round brackets', swap(site.token, '('), swap(closer, ')'));
};

export const backwardsAssignment: Mend = (site) =>
  site.token.kind === 'number' &&
  site.startsStatement &&
  site.next.text === '=' &&
  site.at(2).kind === 'name' &&
  repair(
    'the name that is set goes to the left of "="',
    swap(site.token, site.at(2).text),
    swap(site.at(2), site.text),
  );

/** `If`, and `whlie`. */
export const misspeltKeyword: Mend = ({ token, text, broken: { keywords, commands } }) => {
  if (token.kind !== 'name' || commands.has(text)) return false;
  const lower = text.toLowerCase();
  if (lower !== text && keywords.has(lower)) return repair(`"${text}" must be in small letters`, swap(token, lower));
  const meant = /"(\w+)"/.exec(suggest(text, keywords))?.[1];
  return !!meant && repair(`"${text}" is not a keyword (did you mean "${meant}"?)`, swap(token, meant));
};

export const keywordAsName: Mend = ({ token, text, previous, next }) =>
  token.kind === 'keyword' &&
  (next.text === '=' || /^(local|let|const|var|function)$/.test(previous.text)) &&
  trial(
    `"${text}" is a keyword, so it cannot be a name. Choose another, such as "my_${text}"`,
    swap(token, `my_${text}`),
  );

export const backwardsComparison: Mend = ({ token, text }) =>
  (text === '=<' || text === '=>') &&
  repair(`"${text}" is the wrong way round: it is "${text[1]}="`, swap(token, `${text[1]}=`));

export const splitOperator: Mend = ({ token, text, next }) =>
  /^[=<>~!]$/.test(text) &&
  next.text === '=' &&
  repair(`"${text}=" is written with no space inside it`, swap(token, `${text}=`, next));

/** `2x`, `10px` and `2nd = 1`. */
export const numberThenName: Mend = (site) => {
  const { token, text, next } = site;
  if (token.kind !== 'number' || next.from !== token.to) return false;
  if (next.text === '(') return repair('to multiply, put "*" between the two', after(token, ' * '));
  if (next.kind !== 'name') return false;
  if (site.at(2).text === '=') return repair('a name cannot start with a digit', swap(token, next.text + text, next));
  if (UNIT.test(next.text)) return repair(`a number has no unit. Leave out "${next.text}"`, swap(next, ''));
  return repair('to multiply, put "*" between the two', after(token, ' * '));
};

export const nameWithSpace: Mend = (site) => {
  const { token, text, next, previous, rest } = site;
  const isDefined =
    previous.text === 'function' || (rest[1]?.text === '=' && (site.startsStatement || previous.kind === 'keyword'));
  if (token.kind !== 'name' || rest[0]?.kind !== 'name' || !isDefined) return false;
  return repair(
    'a name cannot have a space in it',
    swap(token, text + next.text[0].toUpperCase() + next.text.slice(1), next),
  );
};

export const functionWithoutBrackets: Mend = ({ token, previous, next }) =>
  previous.text === 'function' &&
  token.kind === 'name' &&
  !/^[(.]$/.test(next.text) &&
  repair('a function needs "()" after its name, even if it takes nothing', after(token, '()'));

/** `say(Hello there!)`. */
const unquotedText: Mend = (site) => {
  const { token, text, previous, next, rest, broken } = site;
  const takesText = /^(text|string)$/.test(broken.commands.get(previous.text)?.params[0]?.type ?? '');
  const closer = text === '(' && takesText && site.closer();
  if (!closer || !rest.includes(closer) || next.kind === 'number' || rest.some(({ kind }) => kind === 'string'))
    return false;
  return repair('text must be in quotes', after(token, '"'), before(closer, '"'));
};

/** Two values side by side, inside brackets. */
const missingSeparator =
  (join: string): Mend =>
  (site) => {
    const { token, previous, broken } = site;
    if (!site.isStop || !endsValue(previous) || !(isValue(token) || token.text === '{')) return false;
    const opener = new Site(broken, Math.max(0, site.opener()));
    const isInList =
      site.opener() >= 0 &&
      !(opener.text === '{' && opener.previous.text === ')') &&
      !/^(if|while)$/.test(opener.previous.text);
    const hasText = (token.kind === 'string') !== (previous.kind === 'string');
    if (hasText && !token.startsLine && (!isInList || opener.previous.text === 'say'))
      return repair(`to join text and a value, put "${join}" between them`, after(previous, ` ${join}`));
    if (token.kind === 'name' && opener.text === '(' && previous.kind === 'number' && UNIT.test(token.text))
      return repair(`a number has no unit. Leave out "${token.text}"`, [previous.to, token.to, '']);
    const where = token.startsLine ? `at the end of line ${previous.line}` : `before ${token.text.slice(0, 20)}`;
    return isInList && repair(`a comma is missing ${where}`, after(previous, ','));
  };

const extraComma: Mend = ({ token, text, previous, next }) =>
  text === ',' &&
  (/^[,(]$/.test(previous.text) || next.text === ')') &&
  repair('there is a comma with no value beside it. Add the value, or remove the comma', swap(token, ''));

const missingValue: Mend = (site) => {
  const { token, previous } = site;
  const wantsValue = /^([-+*/%^<>=]|[=~!<>]==?|\.\.|and|or|not|&&|\|\||if|elseif|while|until)$/.test(previous.text);
  if (!site.isStop || !wantsValue) return false;
  const isSecondHalf = /^(and|or|&&|\|\|)$/.test(previous.text) && /^([<>]=?|[=~!]==?)$/.test(token.text);
  const message = isSecondHalf
    ? `each side of "${previous.text}" must be a whole comparison. Name the value again before "${token.text}"`
    : `a value is missing after "${previous.text}"${token.startsLine ? '' : `, before "${token.text.slice(0, 20)}"`}. Add one`;
  return trial(message, after(previous, ' x '));
};

/** These fit many texts, so they are tried only when no bracket is missing. */
export const looseMends = (join: string): Mend[] => [unquotedText, missingSeparator(join), extraComma, missingValue];
