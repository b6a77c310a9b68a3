import { expect, test } from 'vitest';
import { foldConstants, moduleRunner, toEsModule } from '../../build/link-commonjs.ts';

const files = {
  './codes.js': `const CODES = { ADD: 1, BACK: -1 };
CODES.NEXT = CODES.ADD + 1;
module.exports.CODES = CODES;`,
  './step.js': `const { CODES: { BACK } } = require('./codes.js');
const codes = require('./codes.js');
const HALF = 0.5;
let COUNT = 0;
const step = function(n) { return [n-BACK, codes.CODES.NEXT, HALF, ++COUNT, 'BACK', ((BACK) => BACK)(9)]; };
module.exports.step = step;
module.exports.ALL = codes.CODES;
module.exports.WIDE = (1<<3); /* a flag */`,
};
const scopeOf = moduleRunner((path) => files[path], {});
const link = (path) => toEsModule(foldConstants(files[path], scopeOf(path)));
const urlOf = (code) => `data:text/javascript,${encodeURIComponent(code).replaceAll("'", '%27')}`;

test('only whole-number constants become numbers', () => {
  expect(link('./step.js')).toContain("[n-(-1), (2), HALF, ++COUNT, 'BACK', ((BACK) => BACK)(9)]");
});

test('a linked module does what it did before', async () => {
  const linked = await import(urlOf(link('./step.js').replaceAll('./codes.js', urlOf(link('./codes.js')))));
  expect(linked.step(1)).toEqual([2, 2, 0.5, 1, 'BACK', 9]);
  expect([linked.ALL, linked.WIDE]).toEqual([{ ADD: 1, BACK: -1, NEXT: 2 }, 8]);
});
