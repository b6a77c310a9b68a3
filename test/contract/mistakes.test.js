import { Stage } from 'stagecue';
import { beforeAll, describe, expect, test } from 'vitest';
import { readCases } from '../mistakes/cases.js';
import { engines, forever, load, play, setUp, times } from '../rig.js';

test('there are at least 120 mistakes and 40 correct programs', () => {
  expect(readCases('lua').length + readCases('js').length).toBeGreaterThanOrEqual(120);
  expect(readCases('lua-correct').length + readCases('js-correct').length).toBeGreaterThanOrEqual(40);
});

describe.for(engines)('$engine', (engine) => {
  const { language, lua, js } = engine;
  const [mistakes, correct] = [readCases(language), readCases(`${language}-correct`)];

  describe('the collection', () => {
    const reports = new Map([...mistakes, ...correct].map((each) => [each, []]));
    beforeAll(async () => {
      const stage = new Stage({ lua, js });
      const cases = new Map(
        [...reports.keys()].map((each) => [stage.spawn({ script: { language, source: each.source } }), each]),
      );
      const note = ({ actor, kind = 'fault', line, message }) =>
        reports.get(cases.get(actor)).push({ kind, line, message });
      stage.on('print', () => {});
      stage.on('fault', note);
      stage.on('warning', (warning) => note({ kind: 'warning', ...warning }));
      await stage.advance(8);
      await stage.dispose();
    });

    test.for(mistakes)('$title is explained', (mistake) => {
      const reported = reports.get(mistake);
      expect(mistake.expected).not.toEqual([]);
      for (const { kind, line, words } of mistake.expected)
        expect(reported, JSON.stringify(reported)).toContainEqual({
          kind,
          line,
          message: expect.stringContaining(words),
        });
      expect(reported.some(({ kind }) => kind === 'fault')).toBe(mistake.expected.some(({ kind }) => kind === 'fault'));
    });

    test.for(correct)('$title gets no warning', (program) => expect(reports.get(program)).toEqual([]));
  });

  test('run and reload reject with the explanation, whatever the line ends', async () => {
    const rig = setUp(engine);
    const actor = rig.spawn('wait(1)');
    const source = '\uFEFFmove(1)\r\nmove 10\r\n';
    const explained = { file: `main.${language}`, line: 2, message: expect.stringMatching(/Write: move\(10\)$/) };
    await expect(actor.run(rig.script(source))).rejects.toMatchObject(explained);
    await expect(rig.stage.reload(`main.${language}`, source)).rejects.toMatchObject(explained);
  });

  test('a crowd that shares a script has one warning', async () => {
    const rig = setUp(engine);
    rig.stage.spawnMany(50, { script: rig.script('speed = 500; wait(1)') });
    await rig.stage.advance(0.1);
    rig.spawn('speed = 500; wait(1)');
    await rig.stage.advance(0.1);
    expect(rig.mistakes).toMatchObject([{ kind: 'variable-for-field', file: `main.${language}`, line: 1 }]);
  });

  test('names come from the host, the identifier, siblings, realms, init and modules', async () => {
    const modules = { [`first.${language}`]: 'early = 1', [`lib/more.${language}`]: 'later = 2' };
    const rig = setUp(engine, { modules, init: `first.${language}` });
    const loads = language === 'lua' ? 'require("more")' : 'import "more";';
    const script = [
      rig.script('shared = 3'),
      { ...rig.script(`${loads} ring(); print(early, later, shared, me.x)`), name: 'b' },
    ];
    rig.stage.spawn({ identifier: 'me', script });
    rig.stage.define('ring', { run() {} });
    rig.spawn('speed = 4', { realm: 'both' });
    rig.spawn('print(speed)', { realm: 'both' });
    await rig.finish();
    expect([rig.mistakes, rig.texts.toSorted()]).toEqual([[], rig.spell('1 2 3 0.0', '4')]);
  });

  test('a command that the actor may not give is named before it is reached', async () => {
    const source = 'step()\non("never", function() teleport(1, 2) end)';
    const { mistakes: found } = await play(
      engine,
      { lua: source, js: 'step()\non("never", () => teleport(1, 2))' },
      { spec: { commands: ['step'] } },
    );
    expect(found).toMatchObject([
      { kind: 'not-allowed', line: 2, message: 'teleport is not allowed here. Use only step' },
    ]);
  });

  describe("a fault in a helper gives the script's own line", () => {
    const helper = {
      lua: 'function go(n)\n  move(n)\nend\nfunction half(n)\n  return n.size / 2\nend\nfunction refuse()\n  wait(0)\n  error("no")\nend',
      js: 'export function go(n) {\n  move(n);\n}\nexport function half(n) {\n  return n.size / 2;\n}\nexport function refuse() {\n  wait(0);\n  throw new Error("no");\n}',
    };
    const start = language === 'lua' ? 'require("helper")' : 'import { go, half, refuse } from "helper";';
    const modules = { [`helper.${language}`]: helper[language] };
    test.for([
      ['go("far")', 2, /distance must be a number/],
      ['print(half())', 5, /no value/],
      ['refuse()', 9, /^no$/],
      ...(language === 'lua' ? [['go(far)', 2, /far is not defined/]] : []),
    ])('%s', async ([call, line, message]) => {
      const rig = setUp(engine, { modules });
      const faults = [];
      rig.stage.on('fault', (fault) => faults.push(fault));
      rig.spawn(`${start}\nwait(0);\n${call};\nwait(0)`);
      await rig.finish();
      expect(rig.faults).toEqual([
        expect.objectContaining({ file: `helper.${language}`, line, message: expect.stringMatching(message) }),
      ]);
      expect(faults[0].from).toEqual({ file: `main.${language}`, line: 3 });
    });
  });

  test('a syntax error in a module is explained at its own line', async () => {
    const modules = { [`helper.${language}`]: '\nmove 10' };
    const { faults } = await play(engine, { lua: 'require("helper")', js: 'import "helper"' }, { modules });
    const shown = faults.map(({ file, line, message }) => `${file}:${line}: ${message}`);
    expect(shown).toEqual([expect.stringMatching(/helper\.\w+:2: .*Write: move\(10\)$/)]);
  });

  describe('a wall', () => {
    const bumps = async (source, count = 1) => {
      const script = { language, source: source[language] ?? source, name: 'shared' };
      const actors = Array.from({ length: count }, () => ({ x: 48, y: 48, script }));
      const rig = await load(engine, { level: { map: ['####', '#..#', '####'] }, actors });
      await rig.stage.advance(4);
      return rig.mistakes.map(({ kind, line }) => [kind, line]);
    };
    test.for([
      ['an endless step', forever('\nstep()\n'), 2],
      ['too many steps', times(10, 'step()'), 1],
      ['a move with a pause', forever('\nmove(20); wait(0.1)'), 2],
    ])('is reported once for %s', async ([, source, line]) => expect(await bumps(source, 3)).toEqual([['wall', line]]));

    test.for([
      [
        'turning at it',
        { lua: 'while true do if not step() then turn(180) end end', js: 'for (;;) if (!step()) turn(180)' },
      ],
      [
        'waiting for it to open',
        { lua: 'step() while not step() do wait(0.1) end', js: 'step(); while (!step()) wait(0.1)' },
      ],
      ['a player who leans on it', forever('held = isDown("d"); step(); wait(0.1)')],
    ])('is not reported for %s', async ([, source]) => expect(await bumps(source)).toEqual([]));
  });

  test('a loop that computes for seconds without a command is named, and runs on', async () => {
    const rig = setUp(engine);
    const actor = rig.spawn({
      lua: 'local n = 0\nwhile true do\n  wait(0.1)\n  while n < 5 do\n    for i = 1, 9 do n = n * i end\n  end\nend',
      js: 'let n = 0\nwhile (true) {\n  wait(0.1)\n  while (n < 5) {\n    for (let i = 0; i < 9; i++) n *= i\n  }\n}',
    });
    rig.spawn({
      lua: 'while true do for i = 1, 1e5 do end wait(0) end',
      js: 'for (;;) { for (let i = 0; i < 1e5; i++); wait(0) }',
    });
    await rig.stage.advance(2.5);
    expect(rig.mistakes).toEqual([]);
    await rig.stage.advance(2);
    expect([actor.state, rig.mistakes]).toMatchObject(['running', [{ kind: 'busy', line: 4 }]]);
  });

  test('a command on an actor that is removed under it can be caught, in a task too', async () => {
    const rig = setUp(engine);
    rig.stage.spawn({ name: 'b' });
    rig.spawn({
      lua: 'local b = find("b")\ntask(function() print(select(2, pcall(b.move, b, 500))) end)\nwait(1) b:remove() wait(1) print("on")',
      js: 'const b = find("b")\ntask(() => { try { b.move(500) } catch (error) { print(error.message) } })\nwait(1); b.remove(); wait(1); print("on")',
    });
    await rig.finish();
    expect(rig.texts).toEqual([expect.stringMatching(/move: the actor "b" has been removed$/), 'on']);
  });

  test('a command that is still on its way names the actor that has been removed', async () => {
    const source = { lua: 'local b = find("b") wait(1) b:move(5)', js: 'const b = find("b"); wait(1); b.move(5)' };
    const { faults } = await play(engine, source, { before: (rig) => rig.spawn('wait(1); remove()', { name: 'b' }) });
    expect(faults).toMatchObject([{ message: 'move: the actor "b" has been removed' }]);
  });
});

test('removing an object ends its manipulation in olc, and the script goes on', async () => {
  const source = `function IssueNextTask() print("next") end
    function LoadLevel(host)
      local object = _CreateDynamicObject(host, 1, 0, 0)
      _MoveObject(host, object, 9, 9, 5)
      after(1, function() object:remove() wait(1) print("on") end)
    end`;
  const { texts, mistakes } = await play(engines[0], source, { init: 'stagecue/olc.lua' });
  expect([texts, mistakes]).toEqual([['on'], []]);
});

describe('the version of Lua', () => {
  const [old, recent] = engines;
  const factorial = 'local product = 1\nfor i = 1, 15 do\n  product = product * i\nend\nprint(product)';

  test.for([
    [factorial, 3],
    ['local n = 2147483647\nprint(n + 1)', 2],
    ['local n = -2147483647\nprint(n - 2)', 2],
    ['\nprint(100000 * 100000)', 2],
  ])('decides whether %j wraps', async ([source, line]) => {
    const found = async (engine) => {
      const rig = await play(engine, source, { before: (own) => own.spawn(source) });
      return [...rig.warnings, ...rig.mistakes];
    };
    expect(await found(old)).toMatchObject([{ line, kind: 'wraps', message: expect.stringContaining('2147483647') }]);
    expect(await found(recent)).toEqual([]);
  });

  test('decides whether <const> is a mistake', async () => {
    const source = 'local size <const> = 5\nprint(size, sise)';
    expect((await play(old, source)).faults).toMatchObject([
      { line: 1, message: expect.stringContaining('needs Lua 5.4') },
    ]);
    expect((await play(recent, source)).mistakes).toMatchObject([{ line: 2, kind: 'never-set' }]);
  });
});
