// Random scenes whose scripts use all that a resumable save must keep, in either language.
import fc from 'fast-check';

/** Writes the few forms in which the two languages differ. */
const syntax = {
  lua: {
    fn: (params, body) => `function(${params}) ${body} end`,
    when: (test, body) => `if ${test} then ${body} end`,
    times: (count, body) => `for i = 1, ${count} do ${body} end`,
    forever: (body) => `while true do ${body} end`,
    attempt: (body) => `pcall(function() ${body} end);`,
    local: 'local',
    call: ':',
    list: (items) => `{ ${items} }`,
    record: (fields) => `{ ${fields.replaceAll(': ', ' = ')} }`,
    length: (list) => `#${list}`,
    append: (list, item) => `table.insert(${list}, ${item});`,
    random: 'math.random()',
    globals: '',
    counter: 'local tally = coroutine.wrap(function() for i = 1, 1e6 do wait(0.05) coroutine.yield(i) end end);',
    module: 'local lib = require("lib");',
  },
  js: {
    fn: (params, body) => `(${params}) => { ${body} }`,
    when: (test, body) => `if (${test}) { ${body} }`,
    times: (count, body) => `for (let i = 1; i <= ${count}; i++) { ${body} }`,
    forever: (body) => `while (true) { ${body} }`,
    attempt: (body) => `try { ${body} } catch {}`,
    local: 'let',
    call: '.',
    list: (items) => `[${items}]`,
    record: (fields) => `{ ${fields} }`,
    length: (list) => `${list}.length`,
    append: (list, item) => `${list}.push(${item});`,
    random: 'Math.random()',
    globals: 'globalThis.',
    counter: 'let tallied = 0; const tally = () => { wait(0.05); return ++tallied; };',
    module: 'import * as lib from "./lib.js";',
  },
};

const NAMES = ['a', 'b', 'c', 'd'];
const amount = fc.integer({ min: 1, max: 60 });
const seconds = fc.constantFrom(0, 0.01, 0.1, 0.25, 0.7);
const name = fc.constantFrom(...NAMES);
const event = fc.constantFrom('ping', 'pong');
const form = (write, ...parts) => fc.tuple(...parts).map((values) => (s) => write(s, ...values));
const other = (s, who, body) => `o = find("${who}"); ${s.when('o', s.attempt(body))}`;

const simple = [
  form((_, n) => `print("moved", move(${n}), self.x, self.y);`, amount),
  form((_, n) => `turn(${n});`, amount),
  form((_, n, t) => `moveTo(${n}, ${70 - n}, ${t}, "easeInOut");`, amount, seconds),
  form((_, n) => `moveArc(20, ${n});`, amount),
  form((_, way) => `print(step("${way}"));`, fc.constantFrom('left', 'up', 'right', 'down')),
  form((_, t) => `wait(${t}); print("at", time());`, seconds),
  form((_, n) => `teleport(${n}, ${n}); print(self.x);`, amount),
  form((s) => `n = n + ${s.random}; print(n);`),
  form((_, t) => `say("hello", ${t});`, seconds),
  form((s) => `print(ask("Which?", ${s.list('"x", "y"')}));`),
  form(() => 'print(askNumber("How many?"));'),
  form((_, n) => `print(slowly(${n}), quickly(${n}), east());`, amount),
  form((_, e, t) => `print("got", waitFor("${e}", ${t}));`, event, seconds),
  form((_, e) => `broadcast("${e}", n);`, event),
  form((s, who, e) => other(s, who, `send(o, "${e}", time());`), name, event),
  form((s, who, n) => other(s, who, `o${s.call}move(${n});`), name, amount),
  form((s, who) => other(s, who, `o${s.call}changeProp("hp", 1); print(o.props.hp);`), name),
  form((s) => `print(${s.length('nearby(60)')}, blocked(), isDown("d"));`),
  form((s) => `${s.append('bag', 'n')} print(${s.length('bag')}, ${s.length('self.props.bag')});`),
  form((s, who) => other(s, who, `o.props.bag = ${s.list('1, 2')};`), name),
  form((s) => `${s.times(45, `self.props.hp = self.props.hp + 1; self.label = i;`)} print(self.props.hp, self.label);`),
  form((s) => `${s.times(120, 'setTile(9, 9, i);')} print(tileAt(9, 9));`),
  form((s, n) => `${s.times(n * 2000, 'work = work + 1;')} print(work, time());`, amount),
  form((s) => `${s.globals}shared = ${s.globals}shared + 1; print(${s.globals}shared);`),
  form(() => 'print(tally(), lib.count());'),
  form((s) => `pet = spawn(${s.record(`x: self.x, script: PET, props: ${s.record('age: n')}`)}); print(pet.name);`),
  form((s) => s.when('pet', 'print(pet.name, pet.removed, pet.x, pet.props.age);')),
  form(() => 'penDown(); move(10); penUp(); playSound("coin");'),
  form((s, n) => `instantly(${s.fn('', s.times(n, 'move(3); turn(20);'))}); print(self.x);`, amount),
  form((_, t) => `playNote("C4", ${t}); showValue("n", n);`, seconds),
  form(
    (s) => `${s.times(45, 'changeField("grass", 1, 5, 5);')} print(getField("grass", 5, 5), takeField("grass", 2));`,
  ),
  form(
    () =>
      'randomizeField("grass", 0, 9); diffuseField("grass", 0.5); plotValue("n", n); print(sumField("grass"), countActors());',
  ),
  form((_, n) => `turnTo(${n * 6}); curveTo(0, ${n}, ${n}, 20, 0.4);`, amount),
  form((_, n) => `print(walkTo(${n * 3}, 110), self.x);`, amount),
  form((s, who) => other(s, who, 'print(canSee(o), walkTo(o), isTouching(o));'), name),
  form(
    (s, who) => other(s, who, `takeOver(${s.list('o')}, ${s.fn('', `say("cut", 0.3); o${s.call}move(20);`)});`),
    name,
  ),
  form((s) => `race(${s.fn('', `onCancel(${s.fn('', 'print("tidy", n);')}); wait(9);`)}, ${s.fn('', 'wait(0.5);')});`),
  form(() => 'print(askText("Name?")); control(); wait(0.2); releaseControl();'),
  form(() => 'animateOnce("wave"); animate("wave"); wait(0.2); animate(); cameraFollow(self, 2);'),
  form(() => 'penColor("red"); beginFill(); penDown(); move(15); turn(40); move(15); endFill(); penStamp();'),
  form(() => 'fillField("grass", 1); growField("grass", 2); decayField("grass", 0.5); setField("grass", n, 5, 5);'),
  form((s) => `pet = cloneActor(${s.record(`script: PET, solid: false, props: ${s.record('age: 1')}`)});`),
  form((s) => s.when('pet', `print(pet${s.call}claim());`)),
];
const rare = [form(() => 'restartScript();'), form(() => 'remove();'), form(() => 'nonsense();')];

const { block } = fc.letrec((tie) => ({
  block: fc
    .array(tie('statement'), { minLength: 1, maxLength: 4 })
    .map((list) => (s) => list.map((write) => write(s)).join('\n')),
  statement: fc.oneof(
    { maxDepth: 2 },
    { weight: 30, arbitrary: fc.oneof(...simple) },
    { weight: 1, arbitrary: fc.oneof(...rare) },
    {
      weight: 12,
      arbitrary: fc.oneof(
        form((s, body) => s.times(3, body(s)), tie('block')),
        form((s, body) => `job = task(${s.fn('', body(s))});`, tie('block')),
        form((s) => s.when('job', `job${s.call}cancel();`)),
        form((s, t, body) => `after(${t}, ${s.fn('', body(s))});`, seconds, tie('block')),
        form((s) => `job = every(0.3, ${s.fn('', 'n = n + 1; print("beat", time());')});`),
        form((s, e) => `on("${e}", ${s.fn('v', `print("heard", v, time()); wait(0.1); n = n + 1;`)});`, event),
        form(
          (s, how, a, b) => `${how}(${s.fn('', a(s))}, ${s.fn('', b(s))});`,
          fc.constantFrom('all', 'race'),
          tie('block'),
          tie('block'),
        ),
      ),
    },
  ),
}));

const actor = fc.record({
  body: fc.array(block, { minLength: 2, maxLength: 4 }),
  loops: fc.boolean(),
  realm: fc.constantFrom(undefined, undefined, 'town'),
  solid: fc.boolean(),
  hasComponents: fc.boolean(),
});

const IMAGE = `data:image/svg+xml,${encodeURIComponent('<svg xmlns="http://www.w3.org/2000/svg" width="40" height="10"/>')}`;
const FILES = {
  lua: {
    'lib.lua': 'local n = 0 return { count = function() n = n + 1 return n end }',
    'pet.lua': 'move(20) print("pet", self.name, math.random()) remove()',
    'Bell.lua': `return { start = function(self) self.rung = 0 print("start") end,
      Ring = function(self) self.rung = self.rung + 1 wait(0.2) print("rung", self.rung) end,
      remove = function(self) print("last", self.rung) end }`,
  },
  js: {
    'lib.js': 'let n = 0; export const count = () => ++n;',
    'pet.js': 'move(20); print("pet", self.name, Math.random()); remove();',
    'Bell.js': `export default class { start() { this.rung = 0; print("start"); }
      Ring() { this.rung++; wait(0.2); print("rung", this.rung); }
      remove() { print("last", this.rung); } }`,
  },
};

function scriptOf(language, { body, loops }) {
  const s = syntax[language];
  const text = body.map((write) => write(s)).join('\n');
  const locals = [`PET = "pet.${language}"`, 'n = 0', 'work = 0', 'bag = self.props.bag', 'o', 'pet', 'job'];
  return [
    s.module,
    ...locals.map((local) => `${s.local} ${local};`),
    s.counter,
    `${s.globals}shared = ${s.globals}shared ${language === 'lua' ? 'or' : '??'} 0;`,
    `on("enter", ${s.fn('v', 'print("in", v.name, time());')})${s.call}cancel();`,
    loops
      ? `on("collide", ${s.fn('v', 'print("hit", v.name, time());')}); on("leave", ${s.fn('v', 'print("out", time());')});`
      : '',
    loops ? s.forever(`${text} wait(0.1);`) : text,
  ].join('\n');
}

/** Gives a function from a language to a scene. */
export const scenes = fc.tuple(fc.array(actor, { minLength: 2, maxLength: 4 }), fc.nat(99)).map(([actors, seed]) => {
  const sceneOf = (language) => ({
    version: 1,
    resumable: true,
    seed,
    level: { map: ['', '', '', '....#', '..#', '', '', '', '', '..........'].map((row) => row.padEnd(10, '.')) },
    modules: [`lib.${language}`, `pet.${language}`],
    fields: { grass: { columns: 3, rows: 3, cellSize: 40 } },
    components: ['Bell.json'],
    sprites: {
      figure: { image: 'figure.svg', frameWidth: 10, frameHeight: 10, animations: { wave: { row: 0, fps: 8 } } },
    },
    setup: { language, source: 'wait(0.9); print("setup", time()); wait(0.9); broadcast("ping", 0);' },
    controlled: 'b',
    actors: [
      ...actors.map(({ realm, solid, hasComponents, ...rest }, index) => ({
        name: NAMES[index],
        x: 16 + index * 32,
        y: 16,
        width: 10,
        height: 10,
        solid,
        sprite: 'figure',
        ...(realm && { realm }),
        props: { hp: 0, bag: [0] },
        script: { language, source: scriptOf(language, rest) },
        components: hasComponents ? { Timer: { seconds: 0.45, repeats: true }, Bell: {} } : {},
      })),
      { name: 'zone', x: 60, y: 40, width: 40, height: 60, trigger: true },
      { name: 'cart', components: { WayMover: { nextPoint: 'far', isMoving: true } } },
      { name: 'far', x: 70, y: 55, components: { WayPoint: { nextPoint: 'near' } } },
      { name: 'near', x: 3, components: { WayPoint: { nextPoint: 'far' } } },
    ],
    wires: NAMES.filter((_, index) => actors[index]?.hasComponents).map((each) => ({
      from: { actor: each, component: 'Timer', output: 'Tick' },
      to: { actor: each, component: 'Bell', input: 'Ring' },
    })),
    files: {
      ...FILES[language],
      'figure.svg': IMAGE,
      'Bell.json': '{ "component": { "inputs": [{ "name": "Ring" }] } }',
    },
  });
  return Object.assign(sceneOf, {
    [fc.toStringMethod]: () => actors.map((each) => scriptOf('lua', each)).join('\n-----\n'),
  });
});

/** What the host does between two ticks. */
export const inputs = fc.oneof(
  fc.tuple(fc.constantFrom('pause', 'resume', 'resume', 'send', 'send', 'remove', 'stop'), name),
  fc.tuple(fc.constantFrom('keyDown', 'keyUp'), fc.constantFrom('d', 's')),
  fc.tuple(fc.constant('broadcast'), event),
);
