import { Timeline } from 'stagecue/debug';
import { expect, onTestFinished, test } from 'vitest';

const walker = { version: 1, actors: [{ script: { language: 'lua', source: 'move(1e6)' } }] };

async function open(source, options) {
  const timeline = await Timeline.open(source, options);
  onTestFinished(() => timeline.dispose());
  return timeline;
}

async function replayed(timeline) {
  const replay = await open(timeline.export());
  await replay.seek(replay.duration);
  return replay;
}

const evaluate = (timeline, source) => timeline.input({ kind: 'evaluate', actor: 0, source });

test('a text evaluated after a rewind leaves the recording whole, and a seek forgets its effects', async () => {
  const timeline = await open(walker);
  await timeline.input({ kind: 'keyDown', key: 'w' });
  await timeline.advance(3);
  const recording = timeline.export();
  await timeline.seek(1);
  expect([await evaluate(timeline, 'self.x'), await evaluate(timeline, 'isDown("w")')]).toEqual([100, true]);
  await evaluate(timeline, 'self.props.seen = true');
  expect([timeline.duration, timeline.export()]).toEqual([3, recording]);
  await timeline.seek(3);
  expect([timeline.stage.actors[0].x, timeline.stage.actors[0].props.seen]).toEqual([300, undefined]);
});

test('playing on from there keeps its effects, in replays too', async () => {
  const timeline = await open(walker);
  await timeline.advance(3);
  await timeline.seek(1);
  await evaluate(timeline, 'self.props.seen = true');
  await timeline.advance(1);
  for (const { duration, stage } of [timeline, await replayed(timeline)])
    expect([duration, stage.actors[0].props.seen]).toEqual([2, true]);
});

test.for([0, 1])('a change made at the very end, after %i s, is in replays', async (seconds) => {
  const timeline = await open(walker);
  await timeline.advance(seconds);
  await timeline.input({ kind: 'set', actor: 0, key: 'label', value: 'last' });
  await timeline.seek(0);
  await timeline.seek(seconds);
  await timeline.advance(0);
  for (const { stage } of [timeline, await replayed(timeline)]) expect(stage.actors[0].label).toBe('last');
});

test("a key's details are replayed, and its release after a rewind has its place", async () => {
  const timeline = await open({ version: 1, actors: [{ name: 'hero' }], controlled: 'hero' });
  await timeline.input({ kind: 'keyDown', key: 'z', details: { code: 'KeyW', char: 'z' } });
  await timeline.advance(1);
  expect((await replayed(timeline)).stage.actors[0].y).toBeCloseTo(-100);
  await timeline.seek(0.5);
  await timeline.advance(1);
  expect(timeline.export().inputs.at(-1)).toEqual({ kind: 'keyUp', key: 'z', details: { code: 'KeyW' }, tick: 30 });
});
