import { describe, expect, test } from 'vitest';
import { engines, load, luaEngines, setUp } from '../rig.js';

const wire = (from, to) => {
  const [[a, b, output], [c, d, input]] = [from.split('.'), to.split('.')];
  return { from: { actor: a, component: b, output }, to: { actor: c, component: d, input } };
};
const declare = (properties = {}, inputs = [], outputs = []) =>
  JSON.stringify({
    component: {
      properties: Object.entries(properties).map(([name, value]) =>
        value?.value === undefined ? { name, value } : { name, ...value },
      ),
      inputs: inputs.map((name) => ({ name })),
      outputs: outputs.map((name) => ({ name })),
    },
  });
const outputsOf = (stage) => {
  const fired = [];
  stage.on('output', ({ output, time }) => fired.push([output, +time.toFixed(6)]));
  return fired;
};

const door = (more = {}, mover = {}) => ({
  actors: [
    { name: 'player', script: { language: 'lua', source: 'moveTo(100, 0)' } },
    { name: 'zone', x: 60, width: 20, height: 20, trigger: true, components: { CollisionTrigger: {} } },
    {
      name: 'door',
      x: 200,
      components: { WayMover: { nextPoint: 'a', moveSpeed: 40, doDeleteAfterMovement: true, ...mover } },
    },
    { name: 'a', x: 240, components: { WayPoint: { nextPoint: 'b' } } },
    { name: 'b', x: 240, y: 80, components: { WayPoint: {} } },
  ],
  wires: [wire('zone.CollisionTrigger.Collide', 'door.WayMover.DoMove')],
  ...more,
});

const scripted = {
  components: ['CollisionTrigger.json', 'WayMover.json'],
  files: {
    'CollisionTrigger.json': declare({}, [], ['Collide']),
    'CollisionTrigger.lua': 'return { collide = function(self, other) self:fire("Collide", other) end }',
    'WayMover.json': declare(
      { nextPoint: null, moveSpeed: 4, doDeleteAfterMovement: false, moving: false },
      ['DoMove'],
      ['EndMove'],
    ),
    'WayMover.js': `export default class {
      async start() { if (this.moving) await this.DoMove() }
      async DoMove() {
        this.moving = true; self.speed = this.moveSpeed
        for (let to; (to = this.nextPoint); this.nextPoint = to.component("WayPoint").nextPoint) moveTo(to.x, to.y)
        this.fire("EndMove")
        if (this.doDeleteAfterMovement) remove()
      } }`,
  },
};

describe.for([
  ['built in', {}],
  ['Lua wired to JavaScript', scripted],
])('the secret door, %s', ([, more]) => {
  test('opens and is removed', async () => {
    const { stage, faults, finish } = await load(engines[0], door(more), { workers: 2 });
    const [fired, actor] = [outputsOf(stage), stage.find('door')];
    await finish();
    expect([faults, fired, actor.removed, actor.x, actor.y]).toEqual([
      [],
      [
        ['Collide', 0.5],
        ['EndMove', 3.5],
      ],
      true,
      240,
      80,
    ]);
  });

  test('saved in mid-slide, ends at the same place and time', async () => {
    const first = await load(engines[0], door(more));
    await first.stage.advance(2.25);
    const saved = JSON.stringify(await first.stage.save());
    const { stage, faults, finish } = await load(engines[0], JSON.parse(saved));
    expect(JSON.stringify(await stage.save())).toBe(saved);
    const [fired, actor] = [outputsOf(stage), stage.find('door')];
    await finish();
    expect([faults, fired, actor.removed, actor.x, actor.y]).toEqual([[], [['EndMove', 3.5]], true, 240, 80]);
  });
});

test('a mover that starts on its waypoint, stays on one, or loses one', async () => {
  const scene = door();
  scene.actors[2].x = 240;
  scene.actors[3].components.WayPoint.doStayOnPoint = true;
  const { stage, finish } = await load(engines[0], scene);
  const [fired, actor] = [outputsOf(stage), stage.find('door')];
  await finish();
  expect([fired.at(-1), actor.x, actor.component('WayMover').nextPoint.name]).toEqual([['EndMove', 0.5], 240, 'b']);
  actor.component('WayMover').DoMove();
  await stage.advance(1);
  stage.find('b').remove();
  await finish();
  expect([fired.at(-1), actor.removed, actor.y]).toEqual([['EndMove', 3], false, 80]);
});

test('timers, relays, and cycles that cannot freeze the page', async () => {
  const { stage } = await load(engines[0], {
    actors: [
      { name: 't', components: { Timer: { seconds: 0.7, repeats: true } } },
      { name: 'r', components: { Relay: {} } },
      {
        name: 'ring',
        components: { WayPoint: { nextPoint: 'ring' }, WayMover: { nextPoint: 'ring', isMoving: true } },
      },
    ],
    wires: [wire('t.Timer.Tick', 'r.Relay.Trigger'), wire('r.Relay.Triggered', 'r.Relay.Trigger')],
  });
  const fired = outputsOf(stage);
  await stage.advance(1);
  expect([fired[0], fired.length]).toEqual([['Tick', 0.7], 1 + 19 * 20]);
  const again = (await load(engines[0], await stage.save())).stage;
  const later = outputsOf(again);
  await again.advance(0.5);
  expect(later[0]).toEqual(['Tick', 1.4]);
});

test.for([
  [
    door({ wires: [wire('zone.CollisionTrigger.Collide', 'door.WayMover.Move')] }),
    'wires[0].to: WayMover has no input "Move" (it has DoMove, Stop)',
  ],
  [
    door({ wires: [wire('zome.CollisionTrigger.Collide', 'door.WayMover.DoMove')] }),
    'wires[0].from: there is no actor "zome" (did you mean "zone"?)',
  ],
  [
    door({ wires: [wire('zone.Timer.Tick', 'door.WayMover.DoMove')] }),
    '"zone" has no component "Timer" (it has CollisionTrigger)',
  ],
  [
    door({}, { moveSpeed: 'fast' }),
    'actors[2].components.WayMover.moveSpeed: WayMover: moveSpeed must be a number, got "fast"',
  ],
  [door({}, { moveSped: 1 }), 'WayMover has no property "moveSped" (did you mean "moveSpeed"?)'],
  [door({}, { nextPoint: 'nowhere' }), 'nextPoint: there is no actor "nowhere"'],
  [{ actors: [{ components: { Timr: {} } }] }, 'did you mean "Timer"'],
  [{ components: ['A.json'], files: { 'A.json': declare() } }, 'needs its script beside it'],
  [
    { components: ['A.json'], files: { 'A.json': declare({ n: { value: 2, options: ['a', 'b'] } }), 'A.lua': '' } },
    'component.properties[0]: A: n must be one of 0 (a), 1 (b), got 2',
  ],
  [
    { components: ['A.json'], files: { 'A.json': declare({ n: { value: 2, range: [0, 1] } }), 'A.lua': '' } },
    'must be from 0 to 1',
  ],
  [
    { components: ['A.json'], files: { 'A.json': declare({ c: { value: [1, 1], type: 'COLOR' } }), 'A.lua': '' } },
    'a list of 3 or 4 numbers',
  ],
])('a scene is refused with its place: %#', async ([scene, message]) => {
  await expect(load(engines[0], scene)).rejects.toThrow(message);
});

describe.for(engines)('$engine', (engine) => {
  const { language } = engine;
  const pick = (sources) => sources[language];
  const probe = (version) =>
    pick({
      lua: `local P = { bag = {} }
        function P:load(state) self.n = state.n or 0 print("load", self.actor, self.at[1]) end
        function P:start() self.at[1] = self.at[1] + 1 table.insert(self.bag, 1) print("start", self.actor, #self.bag, self.peer and self.peer:component("P").n) end
        function P:update() self.n = self.n + 1 end
        function P:save() return { n = self.n } end
        function P:copy() return { n = 500 } end
        function P:reload() print("reload", ${version}, self.n, self.at[1]) end
        function P:remove() print("remove", self.actor.x, self.at[1]) end
        function P:Set(value) self.mode = value end
        return P`,
      js: `export default { bag: [],
        load(state) { this.n = state.n ?? 0; print("load", this.actor, this.at[0]) },
        start() { this.at[0]++; this.bag.push(1); print("start", this.actor, this.bag.length, this.peer?.component("P").n) },
        update() { this.n++ },
        save() { return { n: this.n } },
        copy() { return { n: 500 } },
        reload() { print("reload", ${version}, this.n, this.at[0]) },
        remove() { print("remove", self.x, this.at[0]) },
        Set(value) { this.mode = value } }`,
    });
  const declared = { at: [0, 0, 0], peer: null, mode: { value: 0, options: ['a', 'b'] } };
  const probes = {
    components: ['c/P.json'],
    files: { 'c/P.json': declare(declared, ['Set']), [`c/P.${language}`]: probe(1) },
    actors: [
      { name: 'a', x: 7, components: { P: { peer: 'b' } } },
      { name: 'b', components: { P: { at: [5, 0, 0] } } },
    ],
  };

  test('the whole lifecycle', async () => {
    const rig = await load(engine, probes, { workers: 3 });
    const step = async (seconds = 1 / 60) => {
      rig.prints.length = 0;
      await rig.stage.advance(seconds);
      expect(rig.faults).toEqual([]);
      return rig.texts;
    };
    expect(await step(1)).toEqual(rig.spell('load a 0', 'load b 5', 'start a 1 0', 'start b 1 nil'));
    const saved = await rig.stage.save();
    expect(saved.actors[0]).toMatchObject({
      components: { P: { at: [1, 0, 0], peer: { $actor: 'b' } } },
      saved: { components: { P: { n: 60 } } },
    });
    await expect(rig.stage.reload(`c/P.${language}`, '\n)')).rejects.toMatchObject({
      file: `c/P.${language}`,
      line: 2,
    });
    await rig.stage.reload(`c/P.${language}`, probe(2));
    expect((await step()).slice(2)).toEqual(['reload 2 60 1', 'reload 2 60 6']);
    await rig.stage.reload('c/P.json', declare({ ...declared, extra: 'new' }, ['Set']));
    expect(rig.stage.find('a').component('P').extra).toBe('new');
    await step();
    const copy = rig.stage.find('b').copy({ name: 'c', components: { P: { peer: rig.stage.find('a') } } });
    expect((await step())[0]).toBe('load c 0');
    expect(await copy.evaluate('component("P").n')).toBe(501);
    rig.stage.find('a').remove();
    expect(await step()).toEqual(rig.spell('remove 7.0 1'));
    copy.component('P').Set(2);
    await rig.stage.advance(0.1);
    expect(rig.faults).toMatchObject([
      { actor: 'c', file: `c/P.${language}`, line: 9, message: 'P: mode must be one of 0 (a), 1 (b), got 2' },
    ]);
  });

  test('from the other language, properties are readable and inputs callable', async () => {
    const other =
      language === 'lua'
        ? { language: 'js', source: 'const p = find("b").component("P"); p.Set(1); wait(0.1); print(p.mode, p.at[0])' }
        : { language: 'lua', source: 'local p = find("b"):component("P") p:Set(1) wait(0.1) print(p.mode, p.at[1])' };
    const rig = await load(engine, { ...probes, actors: [...probes.actors, { script: other }] });
    await rig.stage.advance(0.2);
    expect([rig.texts.at(-1), rig.faults]).toEqual(['1 6', []]);
  });

  test('replacing a script leaves the components running', async () => {
    const rig = await load(engine, probes);
    await rig.stage.advance(0.5);
    await rig.stage.find('a').run(rig.script('move(1)'));
    await rig.stage.advance(0.5);
    expect((await rig.stage.save()).actors[0].saved.components.P.n).toBe(60);
  });

  test("scripts call a component of the host's", async () => {
    const log = [];
    const Health = {
      properties: [{ name: 'hp', value: 3 }],
      inputs: [{ name: 'Hurt' }],
      outputs: [{ name: 'Died' }],
      methods: ['describe'],
      create: (self) => ({
        start: () => log.push('start'),
        update: () => log.push('update'),
        remove: () => log.push('remove'),
        Hurt: (n) => (self.properties.hp -= n) <= 0 && self.fire('Died'),
        describe: async (prefix) => `${prefix}${self.properties.hp}`,
      }),
    };
    const rig = setUp(engine, { components: { Health } });
    const fired = outputsOf(rig.stage);
    const actor = rig.spawn(
      {
        lua: 'local h = component("Health") h:Hurt(5) wait(0) print(h:describe("hp "), h.hp)',
        js: 'const h = component("Health"); h.Hurt(5); wait(0); print(h.describe("hp "), h.hp)',
      },
      { components: { Health: { hp: 4 } } },
    );
    await rig.stage.advance(0.5);
    actor.remove();
    expect([rig.texts, rig.faults, fired]).toEqual([['hp -1 -1'], [], [['Died', 0]]]);
    expect(log).toEqual(['start', ...Array(30).fill('update'), 'remove']);
    expect(actor.props).toEqual({});
  });

  const modules = pick({
    lua: {
      'lib/a.lua': 'return { n = require("b").n }',
      'lib/b.lua': 'return { n = 1 }',
      'c.lua': 'return { n = 7 }',
      'bad.lua': '\nreturn { f = function()\nerror("deep") end }',
      'init.lua': 'greeting = "hi"',
    },
    js: {
      'lib/a.js': 'export { n } from "./b.js"',
      'lib/b.js': 'export const n = 1',
      'c.js': 'export const n = 7',
      'bad.js': '\nexport function f() {\nthrow new Error("deep") }',
      'init.js': 'globalThis.greeting = "hi"',
    },
  });
  const using = (name) => ({
    lua: `print(self, require("${name}").n) move(1000)`,
    js: `import { n } from "${name}"; print(self, n); move(1000)`,
  });

  test('editing a module reloads the actors that use it, and no others', async () => {
    const rig = setUp(engine, { modules, workers: 1 });
    const first = rig.spawn(using('lib/a'), { name: 'first', realm: 'r', props: { k: 1 } });
    rig.spawn(using('a'), { name: 'second', realm: 'r' });
    rig.spawn(using('c'), { name: 'other', realm: 'r' });
    await rig.stage.advance(1);
    await expect(rig.stage.reload(`lib/b.${language}`, ')')).rejects.toMatchObject({ line: 1 });
    await rig.stage.reload(`lib/b.${language}`, modules[`lib/b.${language}`].replace('1', '2'));
    await rig.stage.advance(1);
    expect([rig.texts, first.x, first.props]).toEqual([
      ['first 1', 'second 1', 'other 7', 'first 2', 'second 2'],
      200,
      { k: 1 },
    ]);
  });

  test('init runs first, a missing module is catchable, and a fault names its module', async () => {
    const rig = setUp(engine, { modules, init: `init.${language}` });
    rig.spawn({
      lua: 'print(greeting, select(2, pcall(require, "bda")):match("module.*")) require("bad").f()',
      js: 'import { f } from "bad"; await import("bda").catch((e) => print(greeting, e.message)); f()',
    });
    await rig.finish();
    expect(rig.texts).toEqual([`hi module 'bda' not found (did you mean "bad"?)`]);
    expect(rig.faults).toMatchObject([{ file: `bad.${language}`, line: 3, message: 'deep' }]);
  });

  test('the host evaluates a text in a live actor, even a busy or paused one', async () => {
    const rig = setUp(engine);
    const actor = rig.spawn({ lua: 'n = 4 while true do end', js: 'let n = 4; for (;;);' });
    await rig.stage.advance(0.1);
    actor.pause();
    await actor.evaluate('n = n + 1');
    expect([
      await actor.evaluate('n * 2'),
      await actor.evaluate('self'),
      await actor.evaluate(pick({ lua: '{ a = { 1 } }', js: '({ a: [1] })' })),
    ]).toEqual([10, actor, { a: [1] }]);
    await expect(actor.evaluate('nope.x')).rejects.toThrow('nope');
    await expect(actor.evaluate('1 +')).rejects.toThrow(/nexpected/);
    expect([rig.faults, actor.state, rig.stage.time]).toEqual([[], 'paused', 0.1]);
  });

  test('a space keeps to itself, and is paused and cleared as one', async () => {
    const rig = setUp(engine);
    rig.stage.spawn({ name: 'wall', x: 50, width: 10, height: 10, solid: true });
    const ghost = rig.spawn(
      {
        lua: 'spawn({}) print(find("wall"), #nearby(99), move(100))',
        js: 'spawn({}); print(find("wall"), nearby(99).length, move(100))',
      },
      { space: 'dream' },
    );
    await rig.stage.advance(0.25);
    rig.stage.space('dream').pause();
    await rig.stage.advance(1);
    expect(ghost.x).toBe(25);
    rig.stage.space('dream').resume();
    await rig.finish();
    rig.stage.space('dream').clear();
    expect([rig.texts, rig.stage.actors.length]).toEqual([rig.spell('nil 1 true'), 1]);
  });

  test('a save holds props, references, the level and the random streams', async () => {
    const source = pick({
      lua: 'while true do wait(1) print(math.random()) end',
      js: 'for (;;) { wait(1); print(Math.random()) }',
    });
    const rig = await load(engine, {
      level: { tiles: [[0, 12], [1]], left: -1 },
      actors: [{ name: 'twin' }, { name: 'twin' }],
    });
    const props = { friend: rig.stage.actors[1], odd: { $actor: 'text' }, list: [null, { n: 0.1 }] };
    rig.stage.controlled = rig.spawn(source, { name: 'dice', props, commands: ['wait'] });
    rig.spawn(source).stop();
    await rig.stage.advance(2);
    const saved = await rig.stage.save();
    const again = await load(engine, saved);
    expect(await again.stage.save()).toEqual(saved);
    await Promise.all([rig.stage.advance(2), again.stage.advance(2)]);
    expect(new Set(rig.texts).size).toBe(4);
    expect([again.texts, again.stage.time, again.stage.controlled.name]).toEqual([rig.texts.slice(2), 4, 'dice']);
    expect({
      ...again.stage.find('dice').props,
      friend: again.stage.actors.indexOf(again.stage.find('dice').props.friend),
    }).toEqual({ ...props, friend: 1 });
  });
});

test.for(luaEngines)('the ultra dialect on $engine', async (engine) => {
  const rig = await load(engine, {
    compat: ['ultra'],
    components: ['Homing.json'],
    files: {
      'Homing.json': declare({ goal: null }, ['Go'], ['Go', 'Arrived']),
      'Homing.lua': `Homing = { active = false }
        function Homing:Load(properties, _, scene) self.target = scene:GetEntity(properties.goal) self.active = properties.active end
        function Homing:Save(properties) properties.active = self.active end
        function Homing:Go() self.active = true end
        function Homing:Update()
          if not self.active then return end
          local here, there = self.entity:GetPosition(), self.target:GetPosition()
          self.entity:SetPosition(MoveTowards(here.x, there.x, 0 / 0), 2, MoveTowards(here.z, there.z, Abs(-1)))
          if self.entity:GetPosition() == there + Vec3(0, 2, 0) then self.active = false self:FireOutputs("Arrived") end
        end
        RegisterComponent("Homing", Homing)`,
    },
    actors: [
      { name: 'a', components: { Homing: { goal: 'b' }, Timer: { seconds: 0.505 } } },
      { name: 'b', x: 5, y: 30 },
    ],
    wires: [wire('a.Timer.Tick', 'a.Homing.Go')],
  });
  const fired = outputsOf(rig.stage);
  await rig.stage.advance(0.75);
  const { stage, faults } = await load(engine, await rig.stage.save());
  const later = outputsOf(stage);
  await stage.advance(1);
  expect([rig.faults, faults, fired, later]).toEqual([
    [],
    [],
    [
      ['Tick', 0.505],
      ['Go', 0.505],
    ],
    [['Arrived', 1]],
  ]);
});
