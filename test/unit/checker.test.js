import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { loadChecker } from '../../src/main/analysis/load-checker.ts';
import { jsDialect } from '../../src/main/analysis/js/js-dialect.ts';
import { luaDialect } from '../../src/main/analysis/lua/lua-dialect.ts';
import { describedCommands } from '../../src/shared/signatures.ts';
import { readCases } from '../mistakes/cases.js';
import { engines, play } from '../rig.js';

const setting = { lua: '5.3' };
const RUNS = { seed: 1, numRuns: 600 };

describe.for(['lua', 'js'])('%s', async (language) => {
  const checker = await loadChecker(language);
  const programs = [...readCases(language), ...readCases(`${language}-correct`)].map(({ source }) =>
    source.split(/\b/),
  );

  test('a program with any pieces added and removed gets findings on its own lines', () => {
    const piece = fc.oneof(fc.constantFrom(...new Set(programs.flat())), fc.string({ unit: 'binary', maxLength: 2 }));
    const edits = fc.array(fc.tuple(fc.nat(60), fc.nat(2), piece), { maxLength: 3 });
    const property = fc.property(fc.constantFrom(...programs), edits, (program, changes) => {
      const text = changes
        .reduce((all, [at, count, added]) => all.toSpliced(at % (all.length + 1), count, added), program)
        .join('');
      for (const { line, message } of checker.check(text, setting)) {
        expect(line).toBeGreaterThanOrEqual(1);
        expect(line).toBeLessThanOrEqual(text.split(/\r\n?|\n/).length);
        expect(message).toMatch(/\w/);
      }
    });
    fc.assert(property, RUNS);
  });

  test('every command of the table is known', () => {
    const text = `print(${describedCommands.map(({ name }) => `${language === 'lua' ? 'tostring' : 'String'}(${name})`).join()})`;
    expect(checker.check(text, setting)).toEqual([]);
  });

  test('a text that is nested too deeply is left to the engine', () => {
    expect(checker.check(`x = ${'('.repeat(40_000)}1${')'.repeat(40_000)}`, setting)).toEqual([]);
  });
});

describe('the globals that the checker knows', () => {
  const beyondCommands = (text) =>
    text.split(' ').filter((name) => !describedCommands.some((command) => command.name === name));
  const LIST = 'local names = {} for name in pairs(_G) do names[#names + 1] = name end print(table.concat(names, " "))';

  test.for(engines.slice(0, 2))('are those of $engine', async (engine) => {
    const { texts } = await play(engine, LIST);
    expect([...beyondCommands(texts[0]), '_ENV'].toSorted()).toEqual(luaDialect.globals.toSorted());
  });

  test.for(Object.entries(luaDialect.builtInModules))('are those of the dialect %s', async ([name, { sets }]) => {
    const { texts } = await play(engines[0], `function LoadLevel() end ${LIST}`, { init: `stagecue/${name}.lua` });
    const added = beyondCommands(texts[0]).filter((each) => each !== 'LoadLevel' && !luaDialect.globals.includes(each));
    expect(added.toSorted()).toEqual(sets.toSorted());
  });

  test('are all there in JavaScript', async () => {
    const names = JSON.stringify(jsDialect.globals);
    expect((await play(engines[2], `print(${names}.filter((name) => !(name in globalThis)).join())`)).texts).toEqual([
      '',
    ]);
  });
});
