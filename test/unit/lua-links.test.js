import fc from 'fast-check';
import { expect, test } from 'vitest';
import { linksOfLua } from '../../src/worker/engines/lua/lua-links.ts';

const sure = fc.constantFrom('require "m"', "local m = require('m')", 'x = require ( "m" ).y');
const decoy = fc.constantFrom(
  '-- require "no" do',
  '--[==[ end ]] \n require "no" ]==]',
  'x = "end \\" require \'no\'"',
  'x = [[\nif require "no"]]',
  'pcall(require, "no")',
  'x = y and require "no"',
  'x.require "no"',
  'require("n" .. "o")',
  'endless = done',
);
const wrappers = [
  ['do', 'end'],
  ['if a then x() elseif b then', 'end'],
  ['while a do', 'end'],
  ['repeat', 'until a'],
  ['f(function()', 'end)'],
];
const { statement } = fc.letrec((tie) => ({
  statement: fc.oneof(
    { maxDepth: 3 },
    sure.map((text) => ({ text, isSure: true })),
    decoy.map((text) => ({ text })),
    fc
      .tuple(fc.constantFrom(...wrappers), fc.array(tie('statement'), { maxLength: 3 }))
      .map(([[open, close], inner]) => ({ text: [open, ...inner.map(({ text }) => text), close].join('\n') })),
  ),
}));

test('the modules that a Lua text is sure to require are those outside all blocks, texts and comments', () => {
  const property = fc.property(fc.array(statement), (statements) => {
    let [text, lines] = ['', []];
    for (const each of statements) {
      if (each.isSure) lines = [...lines, text.split('\n').length];
      text += `${each.text}\n`;
    }
    expect(linksOfLua(text).imports).toEqual(lines.map((line) => ({ name: 'm', line, names: [] })));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
