import { Stage } from 'stagecue';
import { describe, expect, test } from 'vitest';
import { engines, load, setUp, watch } from '../rig.js';

const [lua] = engines;
const js = engines.find(({ language }) => language === 'js');

describe.each(engines)('$engine', (engine) => {
  const file = (name) => `${name}.${engine.language}`;
  const uses = (name, rest = '') =>
    ({ lua: `local m = require("${name}") ${rest}`, js: `import * as m from './${name}.js'; ${rest}` })[
      engine.language
    ];
  const gives = (value) => ({ lua: `return { v = ${value} }`, js: `export const v = ${value}` })[engine.language];

  test('a read of the host never waits, and is fresh after a host command', async () => {
    const rig = setUp(engine);
    const hp = { a: 30, b: 10, c: 20 };
    for (const name of Object.keys(hp)) rig.stage.spawn({ name, tags: ['unit'] });
    rig.stage.expose('hp', (actor) => hp[actor.name], { tag: 'unit' });
    rig.stage.define('hurt', { run: (actor, _, { by }) => ((hp[actor.name] -= 5), by.name) });
    rig.spawn(
      {
        lua: 'local all = nearby(1) table.sort(all, function(x, y) return x:hp() < y:hp() end) print(all[1].name, hp(), all[1]:hurt(), all[1]:hp(), time())',
        js: 'const all = nearby(1).sort((x, y) => x.hp() - y.hp()); print(all[0].name, hp(), all[0].hurt(), all[0].hp(), time())',
      },
      { name: 'mod', commands: ['hurt'] },
    );
    await rig.finish();
    expect(rig.texts).toEqual(rig.spell('b nil mod 5 0.0'));
  });

  test("the host's own takeOver and trigger go before the built-in names", async () => {
    const rig = setUp(engine);
    for (const name of ['takeOver', 'onCancel', 'trigger']) rig.stage.define(name, { run: () => name });
    rig.spawn('print(takeOver(), onCancel(), trigger())');
    await rig.finish();
    expect(rig.texts).toEqual(['takeOver onCancel trigger']);
  });

  test('a script that has used a read goes on from a save', async () => {
    const first = await load(engine, { resumable: true });
    first.stage.expose('hp', () => 1);
    first.spawn('before = hp(); wait(1); print(before, hp())');
    await first.stage.advance(0.5);
    const second = watch(await Stage.load(await first.stage.save()));
    second.stage.expose('hp', () => 2);
    await second.finish();
    expect([second.texts, second.warnings]).toEqual([['1 2'], []]);
  });

  test('a module that is added to a running stage can be used at once', async () => {
    const rig = setUp(engine);
    const mod = rig.spawn('wait(99)');
    await rig.stage.advance(0.1);
    rig.stage.addModule(file('late'), gives(7));
    await mod.run(rig.script(uses('late', 'print(m.v)')));
    await rig.finish();
    expect(rig.texts).toEqual(['7']);
    expect(() => rig.stage.addModule(file('late'), gives(8))).toThrow(/there is already a module .* use reload/);
  });

  test('run and reload refuse a broken import, however deep, and the old script goes on', async () => {
    const modules = {
      [file('top')]: uses('deep'),
      [file('deep')]: gives(1),
      [file('bad')]: `\n${uses('gone')}`,
      [file('worse')]: '\n\n) (',
    };
    const rig = setUp(engine, { modules });
    const mod = rig.spawn(uses('top', 'wait(1); print("old")'));
    await rig.stage.advance(0.1);
    await expect(mod.run(rig.script(uses('bad')))).rejects.toMatchObject({
      file: file('bad'),
      line: 2,
      message: expect.stringMatching(/gone.*not found/),
    });
    await expect(rig.stage.reload(file('deep'), uses('worse'))).rejects.toMatchObject({ file: file('worse'), line: 3 });
    await rig.finish();
    expect([rig.texts, rig.prints[0].time]).toEqual([['old'], 1]);
  });
});

test('a module may not lose an export that is used, unless its user changes with it', async () => {
  const rig = setUp(js, { modules: { 'h.js': 'export const v = 1', 'all.js': 'export * from "./h.js"' } });
  const mod = rig.spawn('import { v } from "./all.js"; print(v); wait(99)');
  await rig.stage.advance(0.1);
  await expect(rig.stage.reload('h.js', 'export const w = 2')).rejects.toMatchObject({
    file: 'main.js',
    line: 1,
    message: `module './all.js' has no export "v" (it has w)`,
  });
  expect(mod.state).toBe('running');
  await rig.stage.reload({ 'h.js': 'export const w = 2', 'main.js': 'import { w } from "./all.js"; print(w)' });
  await rig.finish();
  expect(rig.texts).toEqual(['1', '2']);
});

test.for([
  'pcall(require, "gone")',
  'pcall(function() require("gone") end)',
  'if false then require "gone" end',
  'local m = false and require("gone")',
  '-- require("gone")',
  'local text = [[ require("gone") ]]',
  'require("string")',
  'package.preload.gone = function() end require("gone")',
  'local function require() end require("gone")',
])('a Lua script that may not need a missing module is run: %s', async (source) => {
  const rig = setUp(lua);
  await rig.stage.spawn({}).run(rig.script(`${source}\nprint("ran")`));
  await rig.finish();
  expect(rig.texts).toEqual(['ran']);
});

test('a read is sampled once a tick, reaches later workers, and raises its error in the script', async () => {
  const rig = setUp(lua);
  let samples = 0;
  rig.stage.expose('mood', ({ name }) => {
    samples++;
    if (name === 'bad') throw new Error('no such unit');
    return { calm: true };
  });
  rig.spawn('for i = 1, 10 do wait(0) self.x = i wait(0.0001) end', { name: 'first' });
  await rig.stage.advance(0.1);
  expect(samples).toBeLessThanOrEqual(6);
  rig.stage.spawn({ name: 'bad', script: { language: 'js', source: 'print(find("first").mood().calm);\nmood()' } });
  await rig.finish();
  expect([rig.texts, rig.faults]).toEqual([
    ['true'],
    [{ actor: 'bad', file: 'script.js', line: 2, message: 'mood: no such unit' }],
  ]);
});

test("typings hold the host's commands and reads", () => {
  const { stage } = setUp(lua);
  stage.define('give', {
    params: { item: 'string', bag: 'list?' },
    returns: 'boolean',
    doc: 'Gives.',
    run: () => true,
  });
  stage.define('move', { params: { to: 'actor' }, run() {} });
  stage.expose('hp', () => 1, { returns: 'number' });
  const [ts, luaTypes] = [stage.scriptTypes('ts'), stage.scriptTypes('lua')];
  expect(ts).toMatch(/\/\*\* Gives\. \*\/\ndeclare function give\(item: string, bag\?: any\[\]\): .*boolean/);
  expect(ts.match(/declare function (move|hp)\(.*?\)/g)).toEqual([
    'declare function move(to: Actor)',
    'declare function hp()',
  ]);
  expect(luaTypes).toContain('---@return number\nfunction Actor:hp() end');
  expect(() => stage.scriptTypes('py')).toThrow('scriptTypes: language must be "ts" or "lua", got "py"');
});
