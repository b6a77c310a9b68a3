import { characterMends } from '../syntax/characters.ts';
import * as common from '../syntax/common-mends.ts';
import type { Syntax } from '../syntax/diagnose.ts';
import { after, before, type Mend, repair, Site, swap, trial } from '../syntax/site.ts';
import type { Lexicon } from '../syntax/tokens.ts';

const lexicon: Lexicon = {
  keywords: new Set(
    `await break case catch class const continue default delete do else export extends false finally for function if
    import in instanceof let new null return super switch this throw true try typeof var void while yield`.split(/\s+/),
  ),
  blank: /\s+|\/\/.*|\/\*[^]*?\*\//y,
  name: /[\p{ID_Start}_$][\p{ID_Continue}$]*/uy,
  longString: /`(?:[^`\\]|\\[^])*`/y,
  unclosed: /(?:`|\/\*)[^]*|["'].*/y,
  regExp: /\/(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.){0,200}\]){1,300}\/\w*/y,
};

const foreignWords = common.foreign('JavaScript', {
  '~=': '!==',
  '<>': '!==',
  ':=': '=',
  '..': '+',
  and: '&&',
  or: '||',
  not: '!',
  is: '===',
  mod: '%',
  elif: 'else if',
  elsif: 'else if',
  elseif: 'else if',
  def: 'function',
  func: 'function',
  fn: 'function',
  fun: 'function',
  void: 'function',
  local: 'let',
  int: 'let',
  float: 'let',
  string: 'let',
  String: 'let',
  bool: 'let',
  until: 'while',
});

const COUNTING = 'for (let i = 0; i < 4; i++) { … }';

/** A header that has commas, or too few parts. */
const forHeader: Mend = (site) => {
  if (!site.is('(') || site.previous.text !== 'for') return false;
  const closer = site.closer();
  const separators = site.rest.filter(
    ({ text, from }, i) =>
      /^[,;]$/.test(text) &&
      closer &&
      from < closer.from &&
      new Site(site.broken, site.index + 1 + i).opener() === site.index,
  );
  const commas = separators.filter(({ text }) => text === ',');
  if (separators.length === 2 && commas.length && site.find('<', '<=', '>', '>=', '!=', '!=='))
    return repair(
      'the three parts of a "for" loop are separated by semicolons, not commas',
      ...commas.map((comma) => swap(comma, ';')),
    );
  if (!closer || separators.length - commas.length === 2 || site.find('of', 'in')) return false;
  return trial(
    `a "for" loop has three parts, with semicolons between them: ${COUNTING}`,
    swap(site.token, '(;;)', closer),
  );
};

const countingLoop: Mend = (site) => {
  const { token, next, last } = site;
  const isRepeat = site.is('repeat', 'loop') && site.startsStatement && (next.kind === 'number' || last.text === '{');
  const isForeign = site.is('for') && next.text !== '(' && !site.find(';');
  if (!isRepeat && !isForeign) return false;
  const message = `a loop that counts is written ${COUNTING}${isForeign ? ', and one over a list, for (const item of list) { … }' : ''}`;
  return trial(message, swap(token, last.text === '{' ? 'for (;;) {' : 'for (;;);', last));
};

const conditionWithoutBrackets: Mend = (site) => {
  const { token, text, next, last } = site;
  if (!site.is('if', 'while', 'for', 'switch') || !site.rest.length) return false;
  const end = site.find('{', 'then', 'do') ?? (last.text === ':' ? last : undefined);
  const final = end ? site.justBefore(end) : last;
  if (next.text === '(' && (!end || [undefined, final].includes(new Site(site.broken, site.index + 1).closer())))
    return false;
  const message = `the whole condition of "${text}" must be in round brackets`;
  const edits = [before(next, '('), after(final, ')')];
  if (!end || end.text === '{') return final !== token && repair(message, ...edits);
  return repair(`${message}, and its block between "{" and "}"`, ...edits, [final.to, end.to, ' {']);
};

const foreignBlock: Mend = (site) => {
  const { token, text, previous } = site;
  const isStart = /^(then|do|:)$/.test(text) && /^(\)|else)$/.test(previous.text) && !token.startsLine;
  return (
    isStart &&
    repair(`a block in JavaScript is written between "{" and "}", with no "${text}"`, [previous.to, token.to, ' {'])
  );
};

const functionWithoutBraces: Mend = (site) => {
  const { previous, token } = site;
  const line = new Site(site.broken, Math.max(0, site.index - 1));
  if (!site.isStop || previous.text !== ')' || line.head !== 'function' || token.text === '{') return false;
  return repair('the body of a function is written between "{" and "}"', after(previous, ' {'));
};

const elseWithCondition: Mend = (site) =>
  site.is('else') &&
  site.next.text === '(' &&
  repair('"else" takes no condition. For another test, use "else if"', after(site.token, ' if'));

const strayElse: Mend = (site) => {
  if (!site.is('else') || !site.isStop) return false;
  const { tokens } = site.broken;
  const semicolon = tokens
    .slice(0, site.index)
    .findLast(({ text }, i) => text === ';' && tokens[i - 1]?.text === ')' && tokens[i + 1].text === '{');
  if (semicolon) return repair('the ";" after the condition ends the "if" before its block', swap(semicolon, ''));
  const count = (text: string): number => tokens.filter((token) => token.text === text).length;
  return (
    count('{') === count('}') &&
    repair(
      'this "else" does not follow an "if". Put all that the "if" does between "{" and "}", and "else" straight after it',
    )
  );
};

const methodWithoutKeyword: Mend = (site) =>
  site.token.kind === 'name' &&
  site.token.startsLine &&
  site.next.text === '(' &&
  site.last.text === '{' &&
  repair('the definition of a function starts with "function"', before(site.token, 'function '));

const equalsInObject: Mend = (site) =>
  site.is('=') &&
  site.isStop &&
  site.broken.complaint.startsWith('Shorthand') &&
  repair('an object has ":" between a key and its value, not "=", as in { x: 1 }');

const listInBraces: Mend = (site) => {
  const closer = site.is('{') && /^[=(,]$/.test(site.previous.text) && site.closer();
  return (
    closer && repair('a list in JavaScript is written in square brackets', swap(site.token, '['), swap(closer, ']'))
  );
};

const colonMethod: Mend = (site) =>
  site.is(':') &&
  site.at(2).text === '(' &&
  site.next.from === site.token.to &&
  repair('JavaScript calls a method with ".", not ":"', swap(site.token, '.'));

const lengthSign: Mend = (site) =>
  site.is('#') &&
  !site.token.startsLine &&
  site.next.from === site.token.to &&
  repair(
    'JavaScript has no "#" for a length: it uses ".length"',
    swap(site.token, `${site.next.text}.length`, site.next),
  );

/** The rules that a well-formed script can break, by the parser's complaint. */
const RULES: readonly (readonly [RegExp, (name: string) => string])[] = [
  [
    /already been declared/,
    (name) => `${name} has already been declared. To change it, leave out "let" or "const"; or choose another name`,
  ],
  [
    /^Unsyntactic/,
    (name) => `"${name}" belongs inside a loop, and this one is not in any. To leave a function, use "return"`,
  ],
  [
    /^Assigning to rvalue/,
    () => 'only a variable or a field can stand to the left of "=". To compare two values, use "==="',
  ],
  [/^Invalid number/, (name) => `${name} is not a number that JavaScript accepts. Leave out any zero at its start`],
];

const brokenRule: Mend = ({ isStop, text, broken }) => {
  const rule = isStop && RULES.find(([pattern]) => pattern.test(broken.complaint));
  return rule && repair(rule[1](text));
};

const twoStatements: Mend = (site) =>
  site.isStop &&
  !site.token.startsLine &&
  site.previous.text === ')' &&
  site.token.kind === 'name' &&
  site.next.text === '(' &&
  repair('two statements on one line need a ";" between them', after(site.previous, ';'));

const elseIfAlone: Mend = (site) =>
  site.is('if') &&
  site.previous.text === 'else' &&
  site.next.text === '{' &&
  repair('"else if" needs a condition. For all other cases, use "else" alone', [site.token.from, site.next.from, '']);

const constantWithoutValue: Mend = (site) =>
  site.is('const') &&
  site.at(2).text !== '=' &&
  repair(
    'a "const" must be given its value at once. For a variable that is set later, use "let"',
    swap(site.token, 'let'),
  );

export const jsSyntax: Syntax = {
  lexicon,
  pairs: new Map([
    ['(', ')'],
    ['[', ']'],
    ['{', '}'],
  ]),
  characters: characterMends('//', '!=='),
  mends: [
    lengthSign,
    common.foreignComment('JavaScript', '//', ['#', '--']),
    forHeader,
    countingLoop,
    foreignWords,
    common.backwardsComparison,
    common.splitOperator,
    common.misspeltKeyword,
    common.keywordAsName,
    common.numberThenName,
    common.nameWithSpace,
    conditionWithoutBrackets,
    foreignBlock,
    common.functionWithoutBrackets,
    functionWithoutBraces,
    elseWithCondition,
    strayElse,
    methodWithoutKeyword,
    common.prose('//'),
    common.callInSquareBrackets,
    common.backwardsAssignment,
    elseIfAlone,
    common.argumentsWithoutBrackets,
    equalsInObject,
    listInBraces,
    colonMethod,
    constantWithoutValue,
    brokenRule,
  ],
  looseMends: [...common.looseMends('+'), twoStatements],
};
