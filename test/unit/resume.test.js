import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { Stage } from 'stagecue';
import { expect, test } from 'vitest';
import { engines } from '../rig.js';
import { inputs, scenes } from './random-scenes.js';

const TICKS = 200;

/** Plays a scene, and goes on from a save at each of `breaks`. Returns all that the host saw. */
async function trace({ lua, js }, scene, script, breaks, workers) {
  const seen = [];
  let stage;
  let slow;
  async function open(source, count) {
    stage = await Stage.load(source, { lua, js, workers: count });
    slow = [];
    for (const name of ['print', 'fault', 'say', 'sound', 'output', 'command']) {
      stage.on(name, ({ actor, time, text, message, name: what }) =>
        seen.push([name, actor.name, time, text ?? message ?? what]),
      );
    }
    // What the stage has seen of a script's habits is not saved, so advice may come at another time.
    stage.on('warning', ({ message, kind }) => kind || /overwrites|falling behind/.test(message) || seen.push(message));
    stage.expose('east', ({ x }) => x > 40);
    stage.define('quickly', { params: { n: 'number' }, run: (_, { n }) => (seen.push('quickly'), n * 2) });
    stage.define('slowly', {
      params: { n: 'number' },
      run(_, { n }, { resumed, time }) {
        if (!resumed) seen.push('slowly');
        return new Promise((resolve) => slow.push([time + n / 100, () => resolve(n)]));
      },
    });
  }
  try {
    await open(scene, 1);
    for (let tick = 0; tick < TICKS; tick++) {
      for (const [at, [act, subject]] of script) {
        if (at !== tick) continue;
        if (act in Stage.prototype && !['pause', 'resume'].includes(act)) stage[act](subject);
        else stage.find(subject)?.[act](...(act === 'send' ? ['ping', tick] : []));
      }
      if (tick % 25 === 0) for (const { speech } of stage.actors) speech?.answer?.(1);
      if (breaks.includes(tick)) {
        const saved = JSON.parse(JSON.stringify(await stage.save()));
        await stage.dispose();
        await open(saved, workers);
      }
      await stage.advance(1 / 60);
      for (const [due, settle] of slow) if (due <= stage.time) settle();
      await new Promise((resolve) => setImmediate(resolve));
      const states = stage.actors.map((it) => [
        it.name,
        it.x,
        it.y,
        it.heading,
        it.state,
        it.activity,
        it.speech?.text,
        it.props.hp,
        stage.frameOf(it)?.index,
      ]);
      seen.push(JSON.stringify([tick, stage.time, states, [...stage.shownValues], stage.cameraShot?.zoom]));
    }
    return [...seen.map(String), ...stage.drawing, ...stage.series];
  } finally {
    await stage?.dispose();
  }
}

test.for(engines)(
  'a run that is saved and loaded twice goes on as one that never stopped ($engine)',
  async (engine) => {
    const tick = fc.integer({ min: 0, max: TICKS - 40 });
    const script = fc.array(fc.tuple(tick, inputs), { maxLength: 6 });
    let prints = 0;
    const property = fc.asyncProperty(
      scenes,
      script,
      tick,
      tick,
      fc.constantFrom(1, 2),
      async (sceneOf, acts, first, second, workers) => {
        const scene = sceneOf(engine.language);
        const unbroken = await trace(engine, scene, acts, [], 1);
        const broken = await trace(engine, scene, acts, [first, second], workers);
        const differs = unbroken.findIndex((line, index) => !isDeepStrictEqual(line, broken[index]));
        const around = (lines) => (differs < 0 ? lines.length : lines.slice(Math.max(0, differs - 2), differs + 4));
        expect(around(broken)).toEqual(around(unbroken));
        prints += unbroken.filter((line) => String(line).startsWith('print')).length;
      },
    );
    const { SAVES_SEED: seed = engines.indexOf(engine), SAVES_RUNS: numRuns = 6 } = process.env;
    await fc.assert(property, { seed: Number(seed), numRuns: Number(numRuns), endOnFailure: true });
    expect(prints).toBeGreaterThan(numRuns * 10);
  },
);
