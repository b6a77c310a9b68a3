import { Stage } from 'stagecue';
import { afterEach } from 'vitest';

/** Every engine: its name in tests' titles, its language, and the options of a stage that choose it. */
export const engines = [
  { engine: 'Lua 5.3', language: 'lua', lua: '5.3' },
  { engine: 'Lua 5.4', language: 'lua', lua: '5.4' },
  { engine: 'JavaScript', language: 'js', lua: '5.3' },
  { engine: 'native JavaScript', language: 'js', lua: '5.3', js: 'native' },
];
export const luaEngines = engines.filter(({ language }) => language === 'lua');
export const jsEngines = engines.filter(({ language }) => language === 'js');

/**
 * The machine must not change what a test does. The default number of workers follows its cores, and a frame's
 * budget is in wall-clock time.
 */
const optionsOf = ({ engine: _name, language: _language, ...options }) => ({
  workers: 2,
  frameBudgetMs: Infinity,
  ...options,
});

/** A text of Lua's as JavaScript prints it, which has one kind of number and no nil. */
export const inJavaScript = (text) => text.replace(/(\d)\.0\b/g, '$1').replace(/\bnil\b/g, 'undefined');

const open = [];
afterEach(async () => {
  const watched = open.splice(0);
  await Promise.all(watched.map(({ stage }) => stage.dispose()));
  const unseen = watched.flatMap(({ faults, wasAsked }) => (wasAsked ? [] : faults));
  if (unseen.length)
    throw new Error(`a script failed, and the test did not read rig.faults: ${JSON.stringify(unseen[0])}`);
});

/** Records a stage's prints, faults and warnings, and disposes of it after the test. */
export function watch(stage, language = 'lua') {
  const watched = { stage, faults: [], wasAsked: false };
  open.push(watched);
  const rig = {
    stage,
    prints: [],
    warnings: [],
    /** The warnings of the checker, which many tests earn on purpose. */
    mistakes: [],
    /** A test that never reads these fails if there are any. */
    get faults() {
      watched.wasAsked = true;
      return watched.faults;
    },
    /** Exactly what was printed. */
    get texts() {
      return rig.prints.map(({ text }) => text);
    },
    /** Takes texts as Lua prints them (`2.0`, `nil`), and gives them as this rig's language must. */
    spell: (...texts) => (language === 'lua' ? texts : texts.map(inJavaScript)),
    /** Takes a text that both languages can read, or `{ lua, js }`. */
    script: (source) => ({ language, source: source[language] ?? source, name: `main.${language}` }),
    spawn: (source, spec) => stage.spawn({ ...spec, script: rig.script(source) }),
    /** Steps the clock until `done()`, and throws if that takes more than so many seconds of stage time. */
    async until(done, seconds = 60) {
      for (let tick = 0; !done(); tick++) {
        if (tick >= seconds * 60) {
          const seen = JSON.stringify({ lastPrints: rig.texts.slice(-3), faults: rig.faults.slice(0, 3) });
          throw new Error(`still waiting for ${String(done)} after ${seconds} s of stage time: ${seen}`);
        }
        await stage.advance(1 / 60);
      }
    },
    finish: (seconds) => rig.until(() => stage.stats().idle, seconds),
  };
  const placed = ({ actor, file, line, message }) => ({ actor: actor?.name, file, line, message });
  stage.on('print', (print) => rig.prints.push(print));
  stage.on('fault', (fault) => watched.faults.push(placed(fault)));
  stage.on('warning', ({ kind, ...warning }) =>
    kind ? rig.mistakes.push({ ...placed(warning), kind }) : rig.warnings.push(placed(warning)),
  );
  return rig;
}

export const setUp = (engine, options) => watch(new Stage({ ...optionsOf(engine), ...options }), engine.language);

export const load = async (engine, scene, options) =>
  watch(await Stage.load({ version: 1, ...scene }, { ...optionsOf(engine), ...options }), engine.language);

/** Runs one script to its end. */
export async function play(engine, source, { spec, before, ...options } = {}) {
  const rig = setUp(engine, options);
  before?.(rig);
  const actor = rig.spawn(source, { name: 'a', ...spec });
  await rig.finish();
  return Object.assign(rig, { actor });
}

/** Loops that read alike in both languages. */
export const times = (count, body, after = '') => ({
  lua: `for i = 1, ${count} do ${body} end ${after}`,
  js: `for (let i = 1; i <= ${count}; i++) { ${body} } ${after}`,
});
export const forever = (body) => ({ lua: `while true do ${body} end`, js: `while (true) { ${body} }` });

/** Lets messages and timers have a turn, without the delay that browsers add to timeouts. */
export const turn = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.addEventListener('message', () => (port1.close(), resolve()));
    port1.start();
    port2.postMessage(0);
  });

/** Runs a live frame, and lets the workers answer as they would before the next one. */
export async function frame(stage, seconds = 1 / 60) {
  stage.update(seconds);
  while (stage.stats().exchanges) await turn();
}
