import { Stage } from 'stagecue';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { engines, play, setUp } from '../rig.js';

const catching = (call) => ({
  lua: `local ok, e = pcall(function() ${call} end) print((e:gsub("^.-:1: ", "")))`,
  js: `try { ${call} } catch (e) { print(e.message) }`,
});

describe.for(engines)('$engine', (engine) => {
  test('host commands return values and promises, and reject catchably', async () => {
    const { texts, faults, spell } = await play(
      engine,
      {
        lua: 'print(loot("oak").gold, twice(4), time()) ' + catching('boom()').lua,
        js: 'print(loot("oak").gold, twice(4), time()); ' + catching('boom()').js,
      },
      {
        before({ stage }) {
          stage.define('loot', {
            params: { chest: 'string' },
            run: async (actor, { chest }) => ({ gold: actor.name + chest }),
          });
          stage.define('twice', { params: { n: 'number', by: 'number?' }, run: (_, { n, by = 2 }) => n * by });
          stage.define('boom', { run: () => Promise.reject(new Error('locked')) });
        },
      },
    );
    expect([texts, faults]).toEqual([spell('aoak 8 0.0', 'boom: locked'), []]);
  });

  test('lockstep does not wait for a pending promise', async () => {
    const rig = setUp(engine);
    let resolve;
    rig.stage.define('slow', { run: () => new Promise((given) => (resolve = given)) });
    rig.spawn('print(slow(), time())');
    await rig.stage.advance(2);
    resolve('late');
    await rig.stage.advance(0.1);
    expect(rig.texts).toEqual(rig.spell('late 2.0'));
  });

  test.for(['stop', 'run', 'remove', 'dispose'])('the signal aborts on %s', async (how) => {
    const rig = setUp(engine);
    let signal, resolve;
    rig.stage.define('slow', {
      run: (_, __, context) => new Promise((given) => ([signal, resolve] = [context.signal, given])),
    });
    const actor = rig.spawn('slow(); print("late")');
    await rig.stage.advance(0.1);
    expect(signal.aborted).toBe(false);
    await (how === 'dispose' ? rig.stage.dispose() : actor[how](rig.script('wait(9)')));
    expect(signal.aborted).toBe(true);
    resolve();
    if (how !== 'dispose') await rig.stage.advance(0.1);
    expect(rig.prints).toEqual([]);
  });

  test('a script that does not compile rejects, and the old one goes on', async () => {
    const rig = setUp(engine);
    const actor = rig.spawn('move(100)');
    await rig.stage.advance(0.5);
    await expect(actor.run(rig.script('wait(1)\n\nmove(1))'))).rejects.toMatchObject({
      file: `main.${engine.language}`,
      line: 3,
    });
    await rig.finish();
    expect([actor.x, actor.state, rig.faults]).toEqual([100, 'done', []]);
  });

  test('the last order wins, whether or not run is awaited', async () => {
    const rig = setUp(engine);
    const [a, b] = [rig.stage.spawn(), rig.stage.spawn()];
    void a.run(rig.script('print("first")'));
    void a.run(rig.script('print("second")'));
    void b.run(rig.script('print("stopped")'));
    b.stop();
    await rig.stage.advance(0.1);
    expect(rig.texts).toEqual(['second']);
  });

  test('a fault stops one actor, after what it printed', async () => {
    const rig = setUp(engine, { workers: 1 });
    const [bad, good] = [rig.spawn('print("before"); move("x")'), rig.spawn('move(100)')];
    await rig.finish();
    expect([rig.texts, bad.state, good.state, good.x]).toEqual([['before'], 'failed', 'done', 100]);
    expect(rig.faults).toMatchObject([{ actor: bad.name, message: expect.stringMatching(/^move: /) }]);
  });

  test('props cross both ways, at any depth', async () => {
    const rig = setUp(engine);
    const actor = rig.spawn(
      {
        lua: 'self.props.fuel = self.props.fuel - 1 table.insert(self.props.bag.items, "key") wait(1) print(self.props.fuel, #self.props.bag.items)',
        js: 'self.props.fuel--; self.props.bag.items.push("key"); wait(1); print(self.props.fuel, self.props.bag.items.length)',
      },
      { props: { fuel: 3, bag: { items: ['map'] } } },
    );
    await rig.stage.advance(0.5);
    expect(actor.props).toEqual({ fuel: 2, bag: { items: ['map', 'key'] } });
    actor.props.fuel = 9;
    actor.props.bag.items.push('rope');
    await rig.finish();
    expect(rig.texts).toEqual(['9 3']);
  });

  test('commands and states are announced', async () => {
    const seen = [];
    await play(engine, 'move(50)\nturn(9)', {
      before({ stage }) {
        stage.on('command', ({ name, args, time, line }) => seen.push([name, args, time, line]));
        stage.on('state', ({ state }) => seen.push(state));
      },
    });
    expect(seen).toEqual(['running', ['move', [50], 0, 1], ['turn', [9], 0.5, 2], 'done']);
  });

  test('the host can replace a built-in command', async () => {
    const { actor } = await play(engine, 'move(5); move(5)', {
      before: ({ stage }) =>
        stage.define('move', { params: { by: 'number' }, run: (self, { by }) => void (self.y += by) }),
    });
    expect([actor.x, actor.y]).toEqual([0, 10]);
  });

  test('a read that the host replaces waits, even in a script compiled before', async () => {
    const rig = setUp(engine);
    await rig.stage.spawn().run(rig.script('print(blocked())'));
    rig.stage.define('blocked', { run: async () => 'mine' });
    await rig.finish();
    expect(rig.texts).toEqual(['mine']);
  });

  test('a worker that cannot load rejects with the cause', async () => {
    const rig = setUp(engine, { workerUrl: '/nowhere' });
    await expect(rig.stage.spawn().run(rig.script('move(1)'))).rejects.toThrow(/worker could not load: .*nowhere/);
    const actor = rig.spawn('move(1)');
    await expect(rig.stage.advance(1)).rejects.toThrow(/could not load/);
    expect(actor.state).toBe('failed');
    expect(rig.faults).toMatchObject([{ actor: actor.name, message: expect.stringMatching(/could not load/) }]);
  });

  test('dispose settles whatever is pending', async () => {
    const rig = setUp(engine);
    const running = rig.stage.spawn().run(rig.script('move(1)'));
    const advancing = rig.stage.advance(1000);
    const outcome = expect(running).rejects.toThrow(/disposed/);
    await rig.stage.dispose();
    await Promise.all([outcome, advancing]);
    expect(() => rig.stage.spawn()).toThrow(/disposed/);
  });
});

test('misuse throws at once', () => {
  const { stage } = setUp(engines[0]);
  expect(() => new Stage({ worker: 2 })).toThrow('unknown option "worker" (did you mean "workers"?)');
  expect(() => new Stage({ lua: 5.4 })).toThrow('lua must be "5.3" or "5.4", got 5.4');
  expect(() => stage.spawn({ x: NaN })).toThrow('spawn: x must be a number, got NaN');
  expect(() => stage.spawn({ props: { f() {} } })).toThrow('scripts cannot be given a function');
  expect(() => stage.spawn({ script: { language: 'py', source: '' } })).toThrow('must be "lua", "js" or "ts"');
  expect(() => stage.spawn().run('move(1)')).toThrow('there is no script file');
  expect(() => stage.advance(-1)).toThrow('0 or more');
  expect(() => stage.on('prnt', () => {})).toThrow('did you mean "print"');
  expect(() => stage.define('go', { params: { n: 'nubmer' }, run() {} })).toThrow('did you mean "number"');
  expect(() => stage.define('end', { run() {} })).toThrow('cannot be the name');
  expect(stage.actors).toHaveLength(1);
});

test('with no listener, the same fault from many actors is logged once and then counted', async () => {
  const logged = vi.spyOn(console, 'error');
  onTestFinished(() => logged.mockRestore());
  const counted = new Promise((resolve) => logged.mockImplementation(() => logged.mock.calls.length > 1 && resolve()));
  const stage = new Stage();
  for (let i = 0; i < 500; i++) stage.spawn({ script: { language: 'lua', source: 'error("oh\\27[2J")' } });
  await stage.advance(0.1);
  await stage.dispose();
  await counted;
  expect(logged.mock.calls.map(([, text]) => text)).toEqual([
    'script.lua:1: oh\\u001b[2J (actor1)',
    'script.lua:1: oh\\u001b[2J (actor2 and 498 more)',
  ]);
});
