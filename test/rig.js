import { Stage } from 'stagecue';
import { afterEach, expect, test } from 'vitest';
import { nextTurn } from '../src/main/platform/frame-loop.ts';

export const engines = [
  { engine: 'Lua 5.3', language: 'lua', lua: '5.3' },
  { engine: 'Lua 5.4', language: 'lua', lua: '5.4' },
  { engine: 'JavaScript', language: 'js', lua: '5.3' },
];

const open = [];
afterEach(() => Promise.all(open.splice(0).map((stage) => stage.dispose())));

/** Records a stage's prints and faults, and disposes of it after the test. */
export function watch(stage, language = 'lua') {
  open.push(stage);
  const rig = {
    stage,
    prints: [],
    faults: [],
    /** What was printed, with Lua's whole floats and nil written as JavaScript writes them. */
    get texts() {
      return rig.prints.map(({ text }) => text.replace(/(\d)\.0\b/g, '$1').replace(/\bnil\b/g, 'undefined'));
    },
    /** Takes a text that both languages can read, or `{ lua, js }`. */
    script: (source) => ({ language, source: source[language] ?? source, name: `main.${language}` }),
    spawn: (source, spec) => stage.spawn({ ...spec, script: rig.script(source) }),
    async until(done, seconds = 60) {
      for (let tick = 0; tick < seconds * 60 && !done(); tick++) await stage.advance(1 / 60);
    },
    finish: (seconds) => rig.until(() => stage.stats().idle, seconds),
  };
  stage.on('print', (print) => rig.prints.push(print));
  stage.on('fault', ({ actor, file, line, message }) => rig.faults.push({ actor: actor.name, file, line, message }));
  return rig;
}

export const setUp = ({ language, lua }, options) => watch(new Stage({ lua, ...options }), language);

/** Runs one script to its end. */
export async function play(engine, source, { spec, before, ...options } = {}) {
  const rig = setUp(engine, options);
  before?.(rig);
  const actor = rig.spawn(source, { name: 'a', ...spec });
  await rig.finish();
  return Object.assign(rig, { actor });
}

/** Tests that a pair of scripts gives one trace on every engine. */
export function trace(title, source, expected, options) {
  const able = engines.filter(({ language }) => typeof source === 'string' || source[language]);
  test.for(able)(`${title} ($engine)`, async (engine) => {
    const { texts, faults } = await play(engine, source, options);
    expect(faults).toEqual([]);
    expect(texts).toEqual(expected);
  });
}

/** Tests that a pair of scripts gives one fault on every engine. */
export function fault(title, source, line, message, options) {
  const able = engines.filter(({ language }) => typeof source === 'string' || source[language]);
  test.for(able)(`${title} ($engine)`, async (engine) => {
    const { faults, actor } = await play(engine, source, options);
    expect(faults).toEqual([
      { actor: 'a', file: `main.${engine.language}`, line, message: expect.stringMatching(message) },
    ]);
    expect(actor.state).toBe('failed');
  });
}

/** Loops that read alike in both languages. */
export const times = (count, body, after = '') => ({
  lua: `for i = 1, ${count} do ${body} end ${after}`,
  js: `for (let i = 1; i <= ${count}; i++) { ${body} } ${after}`,
});
export const forever = (body) => ({ lua: `while true do ${body} end`, js: `while (true) { ${body} }` });

export const turn = nextTurn;

/** Runs a live frame, and lets the workers answer as they would before the next one. */
export async function frame(stage, seconds = 1 / 60) {
  stage.update(seconds);
  while (stage.stats().exchanges) await turn();
}
