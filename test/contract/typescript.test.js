import { Stage } from 'stagecue';
import { describe, expect, test } from 'vitest';
import { jsEngines, load, setUp, watch } from '../rig.js';

const typed = (source) => ({ language: 'ts', source });

describe.for(jsEngines)('$engine', (engine) => {
  test('TypeScript can join a running stage, and share a realm with JavaScript', async () => {
    const rig = setUp(engine, { workers: 1 });
    rig.spawn('var score = 2; waitFor("never")', { realm: 'r' });
    await rig.stage.advance(1);
    rig.stage.spawn({
      realm: 'r',
      script: typed('declare var score: number; move(<number>score * 50); print(time())'),
    });
    await rig.stage.advance(2);
    expect(rig.texts).toEqual(['2']);
  });

  test('run and reload refuse a mistake at its line, and take a mended text', async () => {
    const rig = setUp(engine, { modules: { 'n.ts': 'export const n: number = 1' } });
    const actor = rig.stage.spawn();
    await expect(actor.run(typed('\nlet a: = 1'))).rejects.toMatchObject({ file: 'script.ts', line: 2 });
    await actor.run(typed('import { n } from "n"; print(n as number)'));
    await rig.finish();
    await expect(rig.stage.reload('n.ts', '\n\nenum {')).rejects.toMatchObject({ file: 'n.ts', line: 3 });
    await rig.stage.reload('n.ts', 'enum E { A = 7 } export const n = E.A');
    await rig.finish();
    expect(rig.texts).toEqual(['1', '7']);
  });

  test('a scene has TypeScript components and scripts, and so does its save', async () => {
    const rig = await load(engine, {
      components: ['Walk.json'],
      actors: [{ components: { Walk: {} }, script: typed('wait(3 as number); print("script")') }],
      files: {
        'Walk.json': '{ "component": { "properties": [{ "name": "far", "value": 100 }] } }',
        'Walk.ts': 'export default class { far!: number; start(): void { move(this.far); print("walked", this.far) } }',
      },
    });
    const saved = await rig.stage.save();
    const again = watch(await Stage.load(JSON.parse(JSON.stringify(saved)), { js: engine.js }));
    for (const { stage } of [rig, again]) await stage.advance(4);
    expect([rig.texts, again.texts]).toEqual(Array(2).fill(['walked 100', 'script']));
  });
});

test('TypeScript comes from the workerUrl folder too', async () => {
  const rig = watch(new Stage({ workerUrl: new URL('../../dist/workers', import.meta.url).href }));
  await rig.stage.spawn().run(typed('print(<number>1)'));
  await rig.finish();
  expect(rig.texts).toEqual(['1']);
});

test("the example's sentry catches the thief", async () => {
  const rig = watch(await Stage.load(new URL('../../examples/sentry/scene.json', import.meta.url)));
  await rig.until(() => rig.texts.length > 1);
  expect(rig.texts).toEqual(['caught the thief', 'caught the thief']);
});
