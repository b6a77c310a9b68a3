import { characterMends } from '../syntax/characters.ts';
import * as common from '../syntax/common-mends.ts';
import type { Syntax } from '../syntax/diagnose.ts';
import { after, before, type Mend, repair, Site, swap, trial } from '../syntax/site.ts';
import { endsValue, type Lexicon } from '../syntax/tokens.ts';

export const lexicon: Lexicon = {
  keywords: new Set(
    'and break do else elseif end false for function goto if in local nil not or repeat return then true until while'.split(
      ' ',
    ),
  ),
  blank: /[ \t\n\v\f]+|--\[(=*)\[[^]*?\]\1\]|--(?!\[=*\[).*/y,
  name: /[A-Za-z_]\w*/y,
  longString: /\[(=*)\[[^]*?\]\1\]/y,
  unclosed: /(?:--)?\[=*\[[^]*|["'].*/y,
};

/** The word that ends each header. */
const HEADER_ENDS: Readonly<Record<string, string>> = { if: 'then', elseif: 'then', while: 'do', for: 'do' };

const foreignWords = common.foreign('Lua', {
  '!=': '~=',
  '!==': '~=',
  '<>': '~=',
  '===': '==',
  ':=': '=',
  '&&': 'and',
  '||': 'or',
  '!': 'not',
  '**': '^',
  elif: 'elseif',
  elsif: 'elseif',
  def: 'function',
  func: 'function',
  fn: 'function',
  fun: 'function',
  void: 'function',
  var: 'local',
  let: 'local',
  const: 'local',
  int: 'local',
  float: 'local',
  is: '==',
  mod: '%',
  of: 'in',
  endif: 'end',
  endfor: 'end',
  endwhile: 'end',
  endfunction: 'end',
  fi: 'end',
  done: 'end',
  foreach: 'for',
});

const assignmentAsTest: Mend = (site) =>
  site.is('=') &&
  !site.earlier.some(({ text }) => text === 'for') &&
  repair('"=" sets a variable. To compare two values, use "=="', swap(site.token, '=='));

const testAsAssignment: Mend = (site) =>
  site.is('==') &&
  !/^(if|elseif|while|until)$/.test(site.head ?? '') &&
  repair('"==" compares two values. To set a variable, use "="', swap(site.token, '='));

/** `x += 1`, `x++` and `x--`, of which Lua takes the end for a comment. */
const update: Mend = (site) => {
  const { token, text, earlier, broken } = site;
  const isDecrement = token.kind === 'name' && broken.source.startsWith('--', token.to);
  if (!isDecrement && !/^(\+\+|([-+*/%^]|\.\.)=)$/.test(text)) return false;
  const target = isDecrement ? [...earlier, token] : earlier;
  const first = target.findLast(({ kind }, i) => kind === 'name' && !/^([.[]|[-+*/])$/.test(target[i - 1]?.text ?? ''));
  if (!first) return false;
  const name = site.slice(first, target.at(-1)!);
  const [written, end] = isDecrement ? ['--', token.to + 2] : [text, token.to];
  const spelt = ` = ${name} ${written.endsWith('=') ? written.slice(0, -1) : `${written[0]} 1`}`;
  return repair(`Lua has no "${written}": name the variable on both sides`, [target.at(-1)!.to, end, spelt]);
};

const countingLoop: Mend = (site) => {
  const { token, next, rest, last } = site;
  const end = site.find('do') ?? last;
  const count = rest.find(({ kind }) => kind === 'number')?.text ?? '4';
  if (site.is('repeat', 'loop', 'do') && (next.kind === 'number' || site.find('times')))
    return repair(
      'to repeat something a number of times, use a "for" loop, closed by "end"',
      swap(token, `for i = 1, ${count} do`, end),
    );
  if (!site.is('for')) return false;
  const to = site.find('to');
  if (to)
    return repair('a "for" loop has a comma between its first and last numbers', [site.justBefore(to).to, to.to, ',']);
  const isCounting =
    next.kind === 'name' && rest[1]?.text === '=' && site.find(',') && !site.find(';', '<', '<=', '++');
  const isOverList = site.find('in') && !site.find('range', '..');
  if (isCounting || isOverList) return false;
  const name =
    rest.find(({ kind, text, from }) => kind === 'name' && from <= end.from && !/^(let|var|int|times)$/.test(text))
      ?.text ?? 'i';
  const most = rest.find(({ kind, text }) => kind === 'number' && Number(text) > 1)?.text ?? '4';
  const message = `a loop that counts is written "for ${name} = 1, ${most} do" in Lua, with its first and last numbers, and is closed by "end"`;
  return { ...trial(message, swap(token, 'for i = 1, 2 do', end)), isSure: last.text === ':' };
};

/** A header that ends in a colon, a brace, the other header's word, or nothing. */
const headerEnd: Mend = (site) => {
  const { token, text, previous } = site;
  const line = token.startsLine ? new Site(site.broken, Math.max(0, site.index - 1)) : site;
  const head = previous.text === 'else' ? 'else' : (line.head ?? '');
  const word = HEADER_ENDS[head] ?? '';
  if (/^[:{]$/.test(text) && !token.startsLine && (word || head === 'else' || head === 'function')) {
    const message = `Lua does not start a block with "${text}". ${word ? `Use "${word}", and close` : 'Leave it out, and close'} the block with "end"`;
    const closer = text === '{' && site.closer();
    return {
      ...repair(message, [previous.to, token.to, word && ` ${word}`], ...(closer ? [swap(closer, 'end')] : [])),
      isSure: text === ':' ? !site.rest.length : !!word && endsValue(previous) && !site.find(word),
    };
  }
  if (/^(then|do)$/.test(text) && (word || head === 'else' || head === 'function') && text !== word) {
    if (!word) return repair(`"${head}" takes no "${text}"`, [previous.to, token.to, '']);
    return repair(`"${head}" goes with "${word}", not "${text}"`, swap(token, word));
  }
  if (!site.isStop || !word || previous.text === '}' || !endsValue(previous) || (!token.startsLine && site.find(word)))
    return false;
  return repair(
    `"${head}" needs "${word}" after its ${head === 'for' ? 'values' : 'condition'}`,
    after(previous, ` ${word}`),
  );
};

const elseWithCondition: Mend = (site) =>
  site.is('else') &&
  site.next.text !== 'if' &&
  !!site.find('then') &&
  repair('"else" takes no condition. For another test, use "elseif"', swap(site.token, 'elseif'));

const wordAfterEnd: Mend = ({ token, text, rest }) =>
  text === 'end' &&
  /^(if|for|while|function|\(\))$/.test(rest.map((each) => each.text).join('')) &&
  repair('"end" stands alone, whatever it closes', swap(token, 'end', rest.at(-1)));

const continueStatement: Mend = (site) =>
  site.is('continue') &&
  trial('Lua has no "continue". Put the rest of the loop inside an "if"', swap(site.token, 'f()'));

const importStatement: Mend = (site) =>
  site.is('import', 'from') &&
  site.token.startsLine &&
  trial(
    'Lua has no "import". Its libraries, such as math, are always there, and require("name") loads a module',
    swap(site.token, '', site.last),
  );

/** A name alone, where a statement should be. */
const bareName: Mend = (site) => {
  const { token, text, next, previous, broken } = site;
  const isAlone = next.startsLine || /^(end|else|elseif|until|;)$/.test(next.text) || broken.commands.has(next.text);
  if (token.kind !== 'name' || !isAlone || !(site.startsStatement || /^[.:]$/.test(previous.text))) return false;
  const needed = broken.commands.get(text)?.params.filter(({ optional }) => !optional) ?? [];
  const message = `${text} is only named here. To call it, add brackets`;
  return repair(message, after(token, `(${needed.map(({ name }) => name).join(', ')})`));
};

const listInSquareBrackets: Mend = (site) => {
  const closer = site.is('[') && !endsValue(site.previous) && site.closer();
  return closer && repair('a list in Lua is written in curly brackets', swap(site.token, '{'), swap(closer, '}'));
};

const colonInTable: Mend = (site) => {
  const { token, previous, broken } = site;
  if (!site.is(':') || broken.tokens[site.opener()]?.text !== '{') return false;
  const key = previous.kind === 'string' ? `[${previous.text}]` : previous.text;
  return repair('a table in Lua has "=" between a key and its value, not ":"', swap(previous, `${key} =`, token));
};

const attribute: Mend = (site) =>
  site.is('<') &&
  /^(const|close)$/.test(site.next.text) &&
  repair(`<${site.next.text}> needs Lua 5.4, and this stage runs Lua 5.3. Remove it, or set lua to "5.4"`, [
    site.previous.to,
    site.at(2).to,
    '',
  ]);

const conditional: Mend = (site) => {
  const colon = site.is('?') && site.find(':');
  return colon && repair('Lua has no "? :". Use "if", or "and" with "or"', swap(site.token, 'and'), swap(colon, 'or'));
};

const backticks: Mend = (site) => {
  const other = site.is('`') && site.find('`');
  return (
    other &&
    trial('Lua has no text in backticks. Use quotes, and join the pieces with ".."', swap(site.token, '""', other))
  );
};

const afterReturn: Mend = (site) => {
  if (!site.is('return') || !/^(<eof>|'(end|until)') expected|^unexpected/.test(site.broken.complaint)) return false;
  const following = site.at(site.rest.length + 1);
  if (
    following.kind === 'end' ||
    following.indent < site.token.indent ||
    /^(end|else|elseif|until)$/.test(following.text)
  )
    return false;
  const message = `nothing can follow "return" in its block, so line ${following.line} could never run. Move it above the "return"`;
  return trial(message, before(site.token, 'do '), after(site.last, ' end'));
};

const strayBreak: Mend = (site) =>
  site.is('break') &&
  site.broken.complaint.startsWith('no loop') &&
  repair('"break" leaves a loop, and this one is not inside any. To leave a function or the script, use "return"');

const badEscape: Mend = ({ token, isStop, broken }) =>
  isStop &&
  token.kind === 'string' &&
  broken.complaint.startsWith('invalid escape') &&
  repair('a backslash in text starts an escape, such as \\n. For the backslash itself, write \\\\');

const localField: Mend = (site) =>
  site.is('local') &&
  site.at(2).text === '.' &&
  repair('"local" makes a new variable, and a field needs none', [site.token.from, site.next.from, '']);

export const luaSyntax: Syntax = {
  lexicon,
  pairs: new Map([
    ...['if', 'for', 'while', 'do', 'function'].map((word) => [word, 'end'] as const),
    ['repeat', 'until'],
    ['(', ')'],
    ['[', ']'],
    ['{', '}'],
  ]),
  characters: characterMends('--', '~='),
  mends: [
    common.foreignComment('Lua', '--', ['#', '//', '/*']),
    countingLoop,
    attribute,
    foreignWords,
    update,
    common.backwardsComparison,
    common.splitOperator,
    assignmentAsTest,
    testAsAssignment,
    wordAfterEnd,
    common.prose('--'),
    common.callInSquareBrackets,
    common.backwardsAssignment,
    continueStatement,
    importStatement,
    common.misspeltKeyword,
    common.keywordAsName,
    common.numberThenName,
    common.nameWithSpace,
    elseWithCondition,
    conditional,
    colonInTable,
    headerEnd,
    common.functionWithoutBrackets,
    bareName,
    common.argumentsWithoutBrackets,
    listInSquareBrackets,
    backticks,
    afterReturn,
    strayBreak,
    badEscape,
    localField,
  ],
  looseMends: common.looseMends('..'),
};
