import { Stage } from 'stagecue';
import { Debugger, Timeline } from 'stagecue/debug';
import { describe, expect, test } from 'vitest';
import { jsEngines, play, setUp, watch } from '../rig.js';

describe.for(jsEngines)('$engine', (engine) => {
  test('non-ASCII text and CRLF keep their lines', async () => {
    const { faults, actor } = await play(engine, '// é😀\r\nconst s = `ü\r\n\u2028`; move(1)\r\ns.x.y');
    expect(faults).toEqual([{ actor: 'a', file: 'main.js', line: 4, message: expect.stringMatching(/TypeError/) }]);
    expect(actor.state).toBe('failed');
  });

  test.for(['late', 'tileAt'])('%s waits if the host defines it after the script was compiled', async (name) => {
    const { texts } = await play(engine, `function f() { return ${name}() } wait(1); print(f())`, {
      before: ({ stage }) =>
        stage.on('command', (given) => given.name === 'wait' && stage.define(name, { run: async () => 5 })),
    });
    expect(texts).toEqual(['5']);
  });

  test.for(['', 'await null;'])(
    'results, errors and modules cross a top level that starts with "%s"',
    async (start) => {
      const source = `${start} print(move(1), loot(2), loot("oak").gold);
    try { boom(); } catch (error) { print(error.message); } finally { turn(90); }
    import("slow.js").then(({ at }) => print(at > 1));
    wait(2);
    boom();`;
      const options = {
        modules: { 'slow.js': `${start} wait(1); export const at = time();` },
        before({ stage }) {
          stage.define('loot', { params: { what: 'any' }, run: (_, { what }) => (what === 2 ? 4 : { gold: 3 }) });
          stage.define('boom', { run: () => Promise.reject(new Error('no')) });
        },
      };
      const { texts, faults } = await play(engine, source, options);
      expect(texts).toEqual(['true 4 3', 'boom: no', 'true']);
      expect(faults).toMatchObject([{ line: 5, message: 'boom: no' }]);
    },
  );

  test("one actor's void changes nothing for another on its worker", async () => {
    const modules = { 'm.js': 'export function go() { move(100) } export function plain() {}' };
    const rig = setUp(engine, { workers: 1, modules });
    rig.spawn('import { plain } from "m"; wait(1); void plain()');
    rig.spawn('import { go } from "m"; wait(1); [1].forEach(go); print(time())');
    await rig.finish();
    expect(rig.texts).toEqual(['2']);
  });

  test('a breakpoint stops in a callback, a function that never waits, a constructor and a comparator', async () => {
    const rig = setUp(engine, { debug: true });
    const debug = new Debugger(rig.stage);
    const stops = [];
    debug.onChange = (stop) => {
      if (!stop) return;
      stops.push([stop.stack[0].line, Object.fromEntries(stop.stack[0].locals).n]);
      debug.resume();
    };
    debug.setBreakpoints('main.js', [2, 5, 8, 11]);
    rig.spawn(`function double(n) {
        return n * 2 }
      class A { constructor(n) {

        this.n = n } }
      double(1); new A(2);
      [3].forEach((n) => {
        n++ });
      [1, 2].sort((a, b) => {
        const n = 4;
        return a - b });
      print(time())`);
    await rig.finish();
    expect([stops.join(' '), rig.texts]).toEqual(['2,1 5,2 8,3 11,4', ['0']]);
  });

  test("a script sees none of its worker's globals", async () => {
    const names = ['fetch', 'process', 'require', 'postMessage', 'importScripts', 'WebAssembly', 'crypto', 'Intl'];
    const seen = names.map((name) => `typeof ${name}, typeof globalThis.${name}`);
    const { texts } = await play(engine, `print([...new Set([${seen}])], Date.now(), performance.now())`);
    expect(texts).toEqual(['["undefined"] 0 0']);
  });
});

describe('only the host can choose the native engine', () => {
  // QuickJS alone has this class.
  const script = { language: 'js', source: 'print(typeof InternalError === "function" && !Error.captureStackTrace)' };
  const scene = { version: 1, actors: [{ script }] };
  const isSandboxed = async (stage) => {
    const rig = watch(stage);
    await rig.finish();
    return rig.texts[0] === 'true';
  };

  test('a scene cannot', () => expect(Stage.load({ ...scene, js: 'native' })).rejects.toThrow(/js/));

  test('a save and a recording do not keep it', async () => {
    const stage = await Stage.load(scene, { js: 'native' });
    const saved = await stage.save();
    expect([await isSandboxed(stage), await isSandboxed(await Stage.load(saved))]).toEqual([false, true]);
    const timeline = await Timeline.open(scene, { stage: { js: 'native' } });
    watch(timeline.stage);
    const replay = await Timeline.open(timeline.export());
    expect(await isSandboxed(replay.stage)).toBe(true);
  });
});

test('both engines draw the same random numbers', async () => {
  const draws = await Promise.all(jsEngines.map((engine) => play(engine, 'print(Math.random(), Math.random())')));
  expect(draws[1].texts).toEqual(draws[0].texts);
  expect(draws[0].texts[0]).toMatch(/^0\.\d+ 0\.\d+$/);
});
