// stagecue's side of each model, in lockstep.
import { readFileSync } from 'node:fs';
import { Stage } from '../../dist/index.js';
import { alignment, scentFigures } from './plans.js';

/** Units in a cell. */
const CELL = 10;

const engineOptions = { lua53: { lua: '5.3' }, lua54: { lua: '5.4' }, js: {}, native: { js: 'native' } };

function scriptOf(name, engine) {
  const language = engine.startsWith('lua') ? 'lua' : 'js';
  const file = `${name}.${language}`;
  return { language, name: file, source: readFileSync(new URL(`scripts/${file}`, import.meta.url), 'utf8') };
}

async function open(side, { engine, workers }, scene) {
  const wrap = { width: side * CELL, height: side * CELL };
  const stage = await Stage.load(
    { version: 1, wrap, ...scene },
    { workers, limits: { descendants: Infinity }, ...engineOptions[engine] },
  );
  stage.on('fault', ({ file, line, message }) => {
    console.error(`${file}:${line}: ${message}`);
    process.exit(1);
  });
  return stage;
}

const poseOf = ({ x, y, heading }) => ({ x: x * CELL, y: y * CELL, heading });
const total = (actors, key) => actors.reduce((sum, { props }) => sum + props[key], 0);

/** `work` is read after one more tick, in which the scripts leave their loops and write down what they did. */
const running = (stage, work) => ({
  advance: (ticks) => stage.advance(ticks / 60),
  async finish() {
    await stage.advance(1 / 60);
    const done = work();
    await stage.dispose();
    return done;
  },
});

export async function flock({ side, agents, sight, stride, pull }, trial) {
  const stage = await open(side, trial);
  const script = scriptOf('bird', trial.engine);
  const props = { sight: sight * CELL, stride: stride * CELL, pull, ticks: trial.ticks };
  const birds = stage.spawnMany(agents.length, (i) => ({ ...poseOf(agents[i]), props, script }));
  return running(stage, () => ({
    neighbours: total(birds, 'seen'),
    alignment: alignment(birds.map(({ heading }) => (heading * Math.PI) / 180)),
  }));
}

const gridOf = (side, fill) => ({ columns: side, rows: side, cellSize: CELL, fill });

export async function wolves({ side, agents, rules }, trial) {
  const { name, source } = scriptOf('animal', trial.engine);
  const stage = await open(side, trial, {
    order: 'shuffled',
    fields: { grass: gridOf(side, 0.5) },
    parameters: { ...rules, cell: CELL, ticks: trial.ticks },
    modules: [name],
    files: { [name]: source },
  });
  const meadow = stage.spawn({ script: scriptOf('meadow', trial.engine) });
  stage.spawnMany(agents.length, (i) => {
    const { kind, energy } = agents[i];
    return { ...poseOf(agents[i]), tags: [kind], props: { kind, energy }, script: name };
  });
  return running(stage, () => ({ ...meadow.props.work }));
}

export async function ants({ side, agents, rules }, trial) {
  const parameters = { ...rules, cell: CELL, ticks: trial.ticks };
  const stage = await open(side, trial, { fields: { scent: gridOf(side, 0) }, parameters });
  const script = scriptOf('ant', trial.engine);
  const colony = stage.spawnMany(agents.length, (i) => ({ ...poseOf(agents[i]), script }));
  // The youngest actor is served last, so the scent spreads once the ants have left theirs.
  stage.spawn({ script: scriptOf('air', trial.engine) });
  return running(stage, () => ({
    steps: total(colony, 'steps'),
    turns: total(colony, 'turns'),
    ...scentFigures(stage.field('scent').values),
  }));
}
