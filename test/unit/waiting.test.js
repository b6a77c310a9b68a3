// A command waits wherever it is called: a script gives the trace that it would if commands simply blocked.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { jsEngines, setUp } from '../rig.js';
import { programs } from './waiting-programs.js';

/** Runs a program as it is written, with commands that only move a clock on. */
function blocking({ lib, main }) {
  const texts = [];
  let clock = 0;
  const move = (distance) => ((clock += distance / 100), true);
  const commands = {
    move,
    self: { move },
    wait: (seconds) => void (clock += seconds),
    time: () => clock,
    print: (...values) => texts.push(values.join(' ')),
  };
  const run = (code, names) => new Function(...Object.keys(names), `'use strict';${code}`)(...Object.values(names));
  run(main, { ...commands, ...run(`${lib}; return { f, g }`, commands) });
  return { texts, seconds: clock };
}

/** Two actors run it, so with one worker they take turns in one runtime. */
async function traces(rig, { lib, exports, imports, main }, seconds) {
  rig.prints.length = 0;
  await rig.stage.reload('lib.js', lib + exports);
  const actors = [rig.spawn(imports + main), rig.spawn(imports + main)];
  await rig.stage.advance(seconds + 0.1);
  for (const actor of actors) actor.remove();
  const printed = (actor) => rig.prints.filter((print) => print.actor === actor).map(({ text }) => text);
  return { faults: rig.faults.splice(0), texts: actors.map(printed) };
}

test('generated programs give one trace in plain Node and on each engine, with one worker or two', async () => {
  const options = { modules: { 'lib.js': '' }, commandCap: 1000 };
  // The debugger makes every function a twin, so it also shows that leaving some plain changes nothing.
  const rigs = jsEngines.flatMap((engine) => [
    setUp(engine, { ...options, workers: 1 }),
    setUp(engine, { ...options, workers: 2, debug: true }),
  ]);
  const property = fc.asyncProperty(programs, async (program) => {
    const { texts, seconds } = blocking(program);
    fc.pre(seconds < 3 && texts.length < 200);
    for (const rig of rigs) expect(await traces(rig, program, seconds)).toEqual({ faults: [], texts: [texts, texts] });
  });
  await fc.assert(property, { seed: 18, numRuns: 25 });
});
