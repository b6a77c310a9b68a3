import { Stage } from 'stagecue';
import { describe, expect, test } from 'vitest';
import { engines, forever, load, luaEngines, setUp, turn, watch } from '../rig.js';

const copy = (value) => JSON.parse(JSON.stringify(value));
const reopen = async ({ language, lua, js }, saved, options) =>
  watch(await Stage.load(copy(saved), { lua, js, frameBudgetMs: Infinity, ...options }), language);
const through = async (engine, rig, options) => reopen(engine, await rig.stage.save(), options);
const either = (lua, js) => ({ lua, js });
const counting = (label) =>
  either(
    `local n = 0 while true do n = n + 1 print("${label}", n) wait(1) end`,
    `for (let n = 1; ; n++) { print("${label}", n); wait(1); }`,
  );

describe.for(engines)('$engine', (engine) => {
  const { language } = engine;
  const start = (options) => setUp(engine, { resumable: true, ...options });

  test('an open question is asked again, and the script keeps its locals and its move', async () => {
    const rig = start();
    const quest = 'print("gold"); move(300); print(ask("Go?", CHOICES), secret, self.x)';
    rig.spawn(
      either(
        `local secret, CHOICES = 7, {"yes", "no"} ${quest}`,
        `const secret = 7, CHOICES = ["yes", "no"]; ${quest}`,
      ),
    );
    await rig.stage.advance(1.5);
    const moving = await through(engine, rig);
    expect(moving.stage.actors[0]).toMatchObject({ x: 150, activity: 'Moving 300' });
    await moving.stage.advance(2);
    const asking = await through(engine, moving);
    asking.stage.on('ask', ({ answer }) => answer('no'));
    await asking.finish();
    expect([...moving.texts, ...asking.texts]).toEqual(rig.spell('no 7 300.0'));
  });

  test('a pending host command is given to its handler again, and a finished one is not', async () => {
    const calls = [];
    const define = ({ stage }, result) =>
      stage.define('fetch', {
        params: { what: 'string' },
        run: (_, { what }, { resumed }) => (calls.push([what, resumed]), what === 'now' ? 1 : result),
      });
    const rig = start();
    define(rig, new Promise(() => {}));
    rig.spawn('print(fetch("now") + fetch("later"))');
    await rig.stage.advance(1);
    const saved = await rig.stage.save();
    const loaded = await reopen(engine, saved);
    define(loaded, 2);
    await loaded.finish();
    expect(calls).toEqual([
      ['now', false],
      ['later', false],
      ['later', true],
    ]);
    expect(loaded.texts).toEqual(['3']);

    const forgetful = await reopen(engine, saved);
    await forgetful.finish();
    expect(forgetful.faults).toMatchObject([
      { message: expect.stringMatching(/fetch: .*has not defined it since the load/) },
    ]);
  });

  test.for([undefined, 'town'])('a changed script alone starts from the top (realm %s)', async (realm) => {
    const [a, b, lib] = ['a', 'b', 'lib'].map((name) => `${name}.${language}`);
    const user = either('local lib = require("lib") ', 'import "./lib.js"; ')[language] + counting('c')[language];
    const rig = await load(engine, {
      resumable: true,
      modules: [lib],
      actors: [
        { name: 'a', script: a },
        { name: 'b', script: b },
        { name: 'c', script: { language, source: user } },
      ].map((it) => ({ ...it, realm })),
      files: { [a]: counting('a')[language], [b]: counting('b')[language], [lib]: '' },
    });
    await rig.stage.advance(2.5);
    const saved = await rig.stage.save();
    const patched = await reopen(engine, saved, { modules: { [a]: counting('A')[language] } });
    await patched.stage.advance(1);
    expect(patched.texts).toEqual(['A 1', 'b 4', 'c 4', 'A 2']);
    const message = `the script of "a" starts from the top in this load: ${a} has changed`;
    expect(patched.warnings).toEqual([{ actor: 'a', file: a, line: 1, message }]);
    const again = await through(engine, patched);
    await again.stage.advance(1);
    expect([again.texts, again.warnings]).toEqual([['b 5', 'c 5', 'A 3'], []]);

    const edited = await reopen(engine, { ...saved, files: { ...saved.files, [lib]: 'print("new")' } });
    await edited.stage.advance(0.7);
    expect(edited.texts).toEqual(['new', 'c 1', 'a 4', 'b 4']);
    expect(edited.warnings).toMatchObject([{ actor: 'c', message: expect.stringContaining(`${lib} has changed`) }]);
  });

  test('a patch gives another try to the failed scripts whose code it changes, and to no others', async () => {
    const file = (name) => `${name}.${language}`;
    const uses = (name) => either(`require("${name}") print("on")`, `import "./${name}.js"; print("on")`)[language];
    const texts = { a: 'print(nil0.x)', b: uses('broken'), c: uses('absent'), d: 'print(nil0.x)', broken: '}{' };
    const rig = await load(engine, {
      resumable: true,
      modules: [file('broken')],
      actors: ['a', 'b', 'c', 'd'].map((name) => ({ name, script: file(name) })),
      files: Object.fromEntries(Object.entries(texts).map(([name, text]) => [file(name), text])),
    });
    await rig.stage.advance(0.1);
    expect(rig.faults.find(({ actor }) => actor === 'c').message).toMatch(/not found\. .* "modules" of the scene/);
    const modules = { [file('a')]: 'print("on")', [file('broken')]: '', [file('absent')]: '', [file('d')]: texts.d };
    const patched = await through(engine, rig, { modules });
    await patched.stage.advance(0.1);
    expect(patched.stage.actors.map(({ state }) => state)).toEqual(['done', 'done', 'done', 'failed']);
    expect([patched.texts, patched.faults]).toEqual([['on', 'on', 'on'], []]);
    expect(patched.warnings.map(({ actor }) => actor)).toEqual(['a', 'b', 'c']);
  });

  test.for([true, false])('a patch is applied, or its wrong path is named (resumable: %s)', async (resumable) => {
    const [short, path] = [`a.${language}`, `ai/a.${language}`];
    const rig = await load(engine, { resumable, actors: [{ script: path }], files: { [path]: 'wait(9)' } });
    await rig.stage.advance(0.1);
    const patched = await through(engine, rig, { modules: { [path]: 'print("new")' } });
    const missed = await through(engine, rig, { modules: { [short]: 'print("new")' } });
    for (const { stage } of [patched, missed]) await stage.advance(0.1);
    expect([patched.texts, missed.texts]).toEqual([['new'], []]);
    expect(missed.warnings).toMatchObject([{ message: expect.stringContaining(`did you mean "${path}"`) }]);
  });

  test('a script that was saved in the middle of a long computation finishes it', async () => {
    const rig = start();
    rig.spawn(
      either(
        'local n = 0 for i = 1, 3e6 do n = n + 1 end print(n)',
        'let n = 0; for (let i = 0; i < 3e6; i++) n++; print(n)',
      ),
    );
    await rig.stage.advance(3 / 60);
    const loaded = await through(engine, rig);
    expect(rig.texts).toEqual([]);
    await Promise.all([rig.finish(), loaded.finish()]);
    expect(loaded.prints.map(({ text, time }) => [text, time])).toEqual([['3000000', rig.prints[0].time]]);
  });

  test('past its limit a script goes on, is warned, and restarts at a load, unless it restarts itself', async () => {
    const rig = start({ limits: { journal: 1500 } });
    const wander = either(
      'turn(math.random() * 9); print(self.heading);',
      'turn(Math.random() * 9); print(self.heading);',
    )[language];
    rig.spawn(`print("top"); ${forever(wander)[language]}`, { name: 'endless' });
    rig.spawn(`self.props.laps = self.props.laps + 1; ${wander} restartScript(); print("never")`, {
      name: 'tidy',
      props: { laps: 0 },
    });
    rig.spawn(forever('wait(0.05);'), { name: 'regular' });
    await rig.stage.advance(20);
    expect(rig.warnings).toMatchObject([
      { actor: 'endless', message: expect.stringMatching(/1500 bytes \(limits.journal\).*restartScript/) },
    ]);
    expect(rig.stage.find('endless').state).toBe('running');
    expect(rig.stage.find('tidy').props.laps).toBeGreaterThan(200);
    expect(rig.texts).not.toContain('never');
    const loaded = await through(engine, rig);
    await loaded.stage.advance(0.1);
    expect(loaded.texts).toContain('top');
    expect(loaded.warnings).toMatchObject([{ actor: 'endless', message: expect.stringContaining('limits.journal') }]);
  });

  test('past the limit of all journals together, some are given up and the rest resume', async () => {
    const rig = start({ limits: { journal: 4000 } });
    const wander = either(
      'teleport(math.random(), math.random()); local x = self.x; wait(0);',
      'teleport(Math.random(), Math.random()); const x = self.x; wait(0);',
    )[language];
    for (let i = 0; i < 100; i++) rig.spawn(`print("top"); ${forever(wander)[language]}`);
    await rig.stage.advance(2);
    for (const { message } of rig.warnings) expect(message).toContain('all journals together have passed 64000 bytes');
    expect(rig.warnings.length).toBeGreaterThan(0);
    const loaded = await through(engine, rig);
    await loaded.stage.advance(1 / 60);
    expect(loaded.texts.length).toBeGreaterThan(0);
    expect(loaded.texts.length).toBeLessThan(100);
  });

  test.for([false, true])(
    'finished scripts stay finished, and new actors are new (resumable: %s)',
    async (resumable) => {
      const pet = {
        language,
        source: either('print(self.name, math.random())', 'print(self.name, Math.random())')[language],
      };
      const hatch = either('spawn({ script = "pet.lua" });', 'spawn({ script: "pet.js" });')[language];
      const rig = start({ resumable, modules: { [`pet.${language}`]: pet.source } });
      rig.spawn(`${hatch} print("once")`, { name: 'done' });
      rig.spawn(forever(`${hatch} wait(1);`), { name: 'hen' });
      const visit = async ({ stage }) => {
        const guests = [stage.spawn({ script: pet }), stage.spawn({ name: 'guest', script: pet })];
        await stage.advance(1.5);
        for (const guest of guests) guest.remove();
      };
      await visit(rig);
      const loaded = await through(engine, await through(engine, rig));
      expect(loaded.stage.find('done').state).toBe('done');
      await visit(loaded);
      const [names, draws] = [0, 1].map((part) =>
        [...rig.texts, ...loaded.texts].filter((text) => text !== 'once').map((text) => text.split(' ')[part]),
      );
      expect(loaded.texts).not.toContain('once');
      expect(loaded.texts.length).toBeGreaterThan(2);
      expect(new Set(names).size).toBe(names.length - 1);
      expect(new Set(draws).size).toBe(draws.length);
    },
  );

  test('a live stage can be saved while its worker is at work', async () => {
    const rig = start();
    rig.spawn(counting('n'));
    await rig.stage.advance(1 / 60);
    rig.stage.update(1);
    expect(rig.stage.stats().exchanges).toBe(1);
    const loaded = await through(engine, rig);
    await loaded.stage.advance(1.1);
    expect(loaded.texts).toEqual(['n 2', 'n 3']);
  });
});

describe('Lua 5.3', () => {
  const [engine] = luaEngines;
  async function played(source = counting('n'), spec = {}) {
    const rig = setUp(engine, { resumable: true });
    rig.spawn(source, { name: 'a', ...spec });
    await rig.stage.advance(1.5);
    return rig.stage.save();
  }

  test('a damaged save is refused', async () => {
    const saved = await played();
    const { data } = saved.progress;
    const damaged = (change) => Stage.load({ ...saved, progress: { ...saved.progress, ...change } });
    await expect(damaged({ data: data.slice(0, -8) })).rejects.toThrow('progress: the save is damaged');
    await expect(
      damaged({ data: `${data.slice(0, 9)}${data[9] === 'A' ? 'B' : 'A'}${data.slice(10)}` }),
    ).rejects.toThrow('damaged');
    await expect(damaged({ data: 5 })).rejects.toThrow('progress.data: must be text');
    await expect(damaged({ version: 2 })).rejects.toThrow('Update stagecue');
    await expect(Stage.load({ ...saved, actors: [] })).rejects.toThrow('its actors are not those that were saved');
  });

  test('a save still resumes with its keys in another order, and takes edits of its props and poses', async () => {
    const saved = await played(
      'local bag = self.props.bag wait(2) print(bag.z[1], bag.a[1], self.props.gold, self.x)',
      {
        props: { bag: { z: [1], a: [2] }, gold: 1 },
      },
    );
    Object.assign(saved.actors[0], { x: 9, props: { gold: 99, bag: { a: [2], z: [1] } } });
    const loaded = await reopen(engine, saved);
    await loaded.finish();
    expect(loaded.texts).toEqual(['1 2 99 9.0']);
  });

  test('with resumable: false, a resumable save starts its scripts again', async () => {
    const loaded = await reopen(engine, await played(), { resumable: false });
    await loaded.stage.advance(0.1);
    expect(loaded.texts).toEqual(['n 1']);
  });

  test('a past that cannot be replayed costs that script alone', async () => {
    const rig = setUp(engine, { resumable: true });
    rig.spawn('print("top") wait(math.maxinteger > 2 ^ 40 and 5 or 6)', { name: 'fickle' });
    rig.spawn(counting('n'));
    await rig.stage.advance(1.5);
    const loaded = await through(luaEngines[1], rig);
    await loaded.stage.advance(1);
    expect(loaded.texts).toEqual(['top', 'n 3']);
    expect(loaded.warnings).toMatchObject([
      { actor: 'fickle', message: expect.stringMatching(/not do what it did before at main.lua:1/) },
    ]);
  });

  test('an engine that takes fewer steps replays a script that was pre-empted', async () => {
    const source =
      'local n = 0 on("add", function(v) n = n + v end) for i = 1, 1e5 do n = n + 1 end print(n) wait(5) print(n)';
    const rig = setUp(engine, { resumable: true });
    const actor = rig.spawn(source);
    await rig.stage.advance(1 / 60);
    actor.send('add', 5);
    await rig.stage.advance(1);
    const loaded = await through(luaEngines[1], rig);
    await loaded.finish();
    expect([rig.texts, loaded.texts, loaded.warnings]).toEqual([['100000'], ['100005'], []]);
  });

  test('the order of pairs over text keys is the same after a load on Lua 5.4', async () => {
    const rig = setUp(luaEngines[1], { resumable: true, workers: 1 });
    rig.spawn('local t = {} for i = 1, 500 do t[i] = { "x" .. i } end');
    rig.spawn(
      'local t = {} for i = 1, 40 do t["key" .. i] = i end for key, i in pairs(t) do wait(i / 100) print(key) end',
    );
    await rig.stage.advance(4);
    const loaded = await through(luaEngines[1], rig);
    const before = rig.texts.length;
    await Promise.all([rig.finish(), loaded.finish()]);
    expect([loaded.texts, loaded.warnings]).toEqual([rig.texts.slice(before), []]);
  });

  test.for(['print', 'say', 'ask', 'checkpoint'])('a save that is made from within %s goes on', async (moment) => {
    const open = (rig, onMoment) => {
      rig.stage.define('checkpoint', {
        run: (_, __, { resumed }) => (moment === 'checkpoint' && !resumed ? onMoment().then(() => {}) : undefined),
      });
      if (moment !== 'checkpoint') rig.stage.on(moment, () => void onMoment());
      rig.stage.on('ask', ({ answer }) => void turn().then(() => answer(0)));
      return rig;
    };
    let saving;
    const rig = open(setUp(engine, { resumable: true }), () => (saving ??= rig.stage.save()));
    rig.spawn('print("a") self.x = 5 say("b", 1) ask("c", { "d" }) checkpoint() move(10) print(self.x)');
    while (!saving) await rig.stage.advance(0.1).then(turn);
    const loaded = open(await reopen(engine, await saving), async () => {});
    for (let tick = 0; tick < 600 && !loaded.texts.length; tick++) await loaded.stage.advance(0.1).then(turn);
    expect([loaded.texts, loaded.warnings]).toEqual([['15.0'], []]);
  });

  test('a long journal that repeats itself is folded, and replays', async () => {
    const rig = setUp(engine, { resumable: true });
    rig.spawn(
      'local n = 0 on("show", function() print(n) end) while true do for i = 1, 100 do n = n + self.speed end wait(0) end',
    );
    await rig.stage.advance(10);
    const saved = await rig.stage.save();
    expect(saved.progress.data.length).toBeLessThan(6000);
    const loaded = await reopen(engine, saved);
    for (const { stage } of [rig, loaded]) {
      stage.broadcast('show');
      await stage.advance(1 / 60);
    }
    expect([rig.texts, loaded.texts]).toEqual([['6000000'], ['6000000']]);
  });

  test('long journals that do not fold are kept as they are, and replay', async () => {
    const rig = setUp(engine, { resumable: true });
    const spinners = rig.stage.spawnMany(100, (i) => ({ tags: ['spinner'], turnSpeed: 1 + Math.sqrt(i) }));
    for (const spinner of spinners) await spinner.run(rig.script('turn(9999)'));
    const watching = `local sum = 0 on("show", function() print(sum) end)
      while true do for _, other in ipairs(nearby(9, "spinner")) do sum = sum + other.heading end wait(0) end`;
    rig.stage.spawnMany(2, { script: rig.script(watching) });
    for (let second = 0; second < 4; second++) await rig.stage.advance(1).then(turn);
    const loaded = await through(engine, rig);
    for (const { stage } of [rig, loaded]) {
      stage.broadcast('show');
      await stage.advance(1 / 60);
    }
    expect([loaded.texts, loaded.warnings]).toEqual([rig.texts, []]);
    expect(rig.texts.map((text) => text > 1e5)).toEqual([true, true]);
  });

  test('a cut scene is not kept by a load that starts the scripts again', async () => {
    const rig = setUp(engine, { resumable: true });
    rig.spawn(
      'if not self.props.shown then self.props.shown = true takeOver({ find("b") }, function() wait(9) end) end wait(9)',
    );
    rig.spawn(counting('n'), { name: 'b' });
    await rig.stage.advance(1);
    const loaded = await through(engine, rig, { resumable: false });
    await loaded.stage.advance(1.5);
    expect(loaded.texts).toEqual(['n 1', 'n 2']);
  });

  test('keys that were held stay so until they are released', async () => {
    const rig = setUp(engine, { resumable: true });
    rig.stage.controlled = rig.stage.spawn();
    rig.stage.keyDown('d');
    const { stage } = await through(engine, rig);
    await stage.advance(1);
    stage.releaseKeys();
    await stage.advance(1);
    expect(stage.controlled.x).toBeCloseTo(100);
  });

  test('a component of the host is told of the load, and does not start again', async () => {
    const calls = [];
    const note = (name) => (state) => void calls.push([name, state]);
    const components = {
      Door: {
        create: () => ({
          load: note('load'),
          start: note('start'),
          restored: note('restored'),
          save: () => ({ open: true }),
        }),
      },
    };
    const rig = setUp(engine, { resumable: true, components });
    rig.stage.spawn({ components: { Door: {} } });
    await rig.stage.advance(0.1);
    await (await through(engine, rig, { components })).stage.advance(0.1);
    expect(calls).toEqual([
      ['load', {}],
      ['start', undefined],
      ['load', { open: true }],
      ['restored', undefined],
    ]);
  });

  test('when a worker is replaced, the culprit’s neighbours go on from where they were', async () => {
    const rig = setUp(engine, { resumable: true, workers: 1 });
    const restarts = [];
    rig.stage.on('restart', ({ actor }) => restarts.push(actor.name));
    rig.spawn(counting('own'));
    rig.spawn('total = 40 move(300) print(total, self.x)', { realm: 'town' });
    rig.spawn('total = total + 2 wait(2) print(("a"):rep(300):find(".-.-.-.-.-b"))', { name: 'hog', realm: 'town' });
    await rig.stage.advance(2.5);
    expect(rig.faults).toMatchObject([{ actor: 'hog', message: expect.stringContaining('stuck in a built-in') }]);
    expect(rig.prints.map(({ text, time }) => [text, time])).toEqual([
      ['own 1', 0],
      ['own 2', 1],
      ['own 3', 2],
    ]);
    const loaded = await through(engine, rig);
    await loaded.stage.advance(1);
    expect([loaded.texts, restarts, rig.warnings, loaded.warnings]).toEqual([['own 4', '42 300.0'], [], [], []]);
  });
});
