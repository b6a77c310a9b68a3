// Sprite sheets, sounds, shown values and the camera, as a host with no screen sees them.
import { Stage } from 'stagecue';
import { Timeline } from 'stagecue/debug';
import { describe, expect, test } from 'vitest';
import { engines, load, play, setUp, watch } from '../rig.js';

const image = `data:image/svg+xml,${encodeURIComponent('<svg xmlns="http://www.w3.org/2000/svg" width="64" height="160"/>')}`;
const walker = {
  walkRight: { row: 0 },
  walk_down: { row: 1 },
  'Walk North': { row: 2 },
  idleRight: [12],
  'front-idle': [13],
  idleUp: [14],
  wave: { row: 4, fps: 4 },
  hitRight: [3, 2],
  hitUp: [11, 10],
};
const sceneOf = ({ language }, source, spec = {}, animations = walker) => ({
  sprites: { hero: { image: 'hero.svg', frameWidth: 16, frameHeight: 32, animations } },
  sounds: { bell: 'bell.wav' },
  files: { 'hero.svg': image, 'bell.wav': 'data:audio/wav;base64,AAAA' },
  actors: [{ name: 'a', sprite: 'hero', script: { language, source: source[language] ?? source }, ...spec }],
});

/** What the first actor shows at each of these times. */
async function framesAt({ stage }, ...times) {
  const shown = [];
  for (const time of times) {
    await stage.advance(time - stage.time);
    const { animation, index, mirrored } = stage.frameOf(stage.actors[0]);
    shown.push(`${animation} ${index}${mirrored ? ' mirrored' : ''}`);
  }
  return shown;
}

describe.each(engines)('$engine', (engine) => {
  test('a sheet walks and idles by itself, in the direction of the heading', async () => {
    const source =
      'move(50); wait(0.5); self.heading = 90; move(50); wait(0.5); self.heading = 180; move(50); wait(0.5); teleport(0, 0, 270)';
    expect(
      await framesAt(await load(engine, sceneOf(engine, source)), 0.25, 0.75, 1.15, 1.75, 2.15, 2.75, 3.05),
    ).toEqual([
      'walkRight 2',
      'idleRight 12',
      'walk_down 7',
      'front-idle 13',
      'walkRight 1 mirrored',
      'idleRight 12 mirrored',
      'idleUp 14',
    ]);
  });

  test('animate loops without starting again, and animateOnce waits and then gives way', async () => {
    const source =
      'animate("wave"); wait(0.5); animate("wave"); wait(1); animateOnce("hit"); print(time()); wait(0.3); animate()';
    const rig = await load(engine, sceneOf(engine, source, { heading: 270 }));
    expect(await framesAt(rig, 0.1, 0.6, 1.3, 1.55, 1.65, 1.8, 2.1)).toEqual([
      'wave 16',
      'wave 18',
      'wave 17',
      'hitUp 11',
      'hitUp 10',
      'wave 19',
      'idleUp 14',
    ]);
    expect(Number(rig.texts[0])).toBeCloseTo(1.7, 9);
  });

  test('sounds are events at exact times, and a note waits', async () => {
    const source =
      'playSound("coin", 0.5); playNote("A4", 0.25); playNote(60, 0.5); playNote("Bb3", 0); playSound("bell")';
    const rig = await load(engine, sceneOf(engine, source));
    const heard = [];
    rig.stage.on('sound', (sound) => heard.push(sound));
    await rig.finish();
    expect(heard).toMatchObject([
      { time: 0, name: 'coin', volume: 0.5 },
      { time: 0, note: 69, frequency: 440, seconds: 0.25 },
      { time: 0.25, note: 60 },
      { time: 0.75, note: 58 },
      { time: 0.75, name: 'bell', url: 'data:audio/wav;base64,AAAA' },
    ]);
  });

  test.for(['ask("?", choices)', 'askText("?")', 'playNote("C", 5)'])(
    '%s ends when it loses a race or is cancelled',
    async (call) => {
      const rig = setUp(engine);
      const opened = [];
      for (const event of ['ask', 'sound']) rig.stage.on(event, (each) => opened.push(each));
      const actor = rig.spawn({
        lua: `local choices = { "a" } local function slow() ${call} print("answered") end
        race(slow, function() wait(1) end) local t = task(slow) wait(1) t:cancel() wait(1) say("next")`,
        js: `const choices = ["a"]; function slow() { ${call}; print("answered"); }
        race(slow, () => wait(1)); const t = task(slow); wait(1); t.cancel(); wait(1); say("next");`,
      });
      await rig.stage.advance(1.5);
      expect(opened.map(({ signal }) => signal.aborted)).toEqual([true, false]);
      await rig.stage.advance(1);
      expect([opened[1].signal.aborted, actor.speech]).toEqual([true, undefined]);
      await rig.stage.advance(1);
      for (const { answer } of opened) answer?.('a');
      expect(actor.speech).toEqual({ text: 'next' });
      await rig.finish();
      expect(rig.texts).toEqual([]);
    },
  );

  test('values keep their order, and the camera lets go of a removed actor', async () => {
    const rig = setUp(engine);
    const other = rig.stage.spawn({ name: 'b' });
    rig.spawn(
      'showValue("Score", 1); showValue("Gone", 1); showValue(2, "x"); showValue("Score", 4 / 2); showValue("Gone"); cameraFollow(find("b"), 2)',
    );
    await rig.finish();
    expect([...rig.stage.shownValues]).toEqual([
      ['Score', 2],
      ['2', 'x'],
    ]);
    expect([rig.stage.cameraShot.actor.name, rig.stage.cameraShot.zoom]).toEqual(['b', 2]);
    other.remove();
    expect(rig.stage.cameraShot).toBeUndefined();
  });
});

const [lua] = engines;

test.for([
  ['animate("wav")', 'animate: the sheet "hero" has no animation "wav" (did you mean "wave"?)'],
  ['self.sprite = "herp" animateOnce("wave")', /"a" has the sprite "herp", and needs a sheet .* "hero"\?/],
  ['playSound("bel")', 'playSound: there is no sound "bel" (did you mean "bell"?)'],
  ['playSound("/bell.wav?x")', /there is no sound/],
  ['playNote(440, 1)', /a MIDI number from 0 to 127 \(60 is middle C\), got 440$/],
  ['playNote("H2", 1)', /got "H2"$/],
  ['showValue("a", { 1 })', /value must be a number, text, true or false/],
  ['showValue("a", 0 / 0)', /cannot hold NaN/],
  ['for i = 1, 51 do showValue("Score " .. i, i) end', /50 labels are shown already/],
])('%s is a fault', async ([source, message]) => {
  const rig = await load(lua, sceneOf(lua, source));
  await rig.finish();
  expect(rig.faults).toMatchObject([
    { line: 1, message: expect.stringMatching(typeof message === 'string' ? /./ : message) },
  ]);
  if (typeof message === 'string') expect(rig.faults[0].message).toBe(message);
});

test('a script may use these names for itself', async () => {
  const rig = await play(lua, 'function animate() print("mine") end animate()');
  expect(rig.texts).toEqual(['mine']);
});

test('a pause freezes an animation, and a sheet with no idle stays on the last frame', async () => {
  const rig = await load(
    lua,
    sceneOf(lua, 'animateOnce("open") wait(1) animate("open")', {}, { open: { row: 1, fps: 4 } }),
  );
  const [actor] = rig.stage.actors;
  const shown = await framesAt(rig, 0.3);
  actor.pause();
  shown.push(...(await framesAt(rig, 0.8)));
  actor.resume();
  shown.push(...(await framesAt(rig, 1.1, 2, 2.8)));
  actor.pause();
  shown.push(...(await framesAt(rig, 3.3)));
  expect(shown).toEqual(['open 5', 'open 5', 'open 6', 'open 7', 'open 5', 'open 5']);
});

test('an actor takes the size of its frame, and a tall figure is clicked on its head', async () => {
  const rig = await load(lua, sceneOf(lua, 'on("click", function(at) print(at.y) end)', { width: 32, height: 10 }));
  const { stage } = rig;
  expect(stage.spawn({ sprite: 'hero', x: 500 })).toMatchObject({ width: 16, height: 32 });
  expect(stage.frameOf(stage.actors[0]).target).toEqual({ x: -16, y: -59, width: 32, height: 64 });
  await rig.finish();
  for (const y of [-58.5, -59.5]) stage.pointer({ kind: 'down', x: 0, y });
  await rig.finish();
  expect(rig.texts).toEqual(['-58.5']);
});

test("the village's baker stops asking when the customer walks away", async () => {
  const rig = watch(await Stage.load('examples/village/scene.json'));
  const [baker, customer] = ['baker', 'player'].map((name) => rig.stage.find(name));
  await rig.stage.advance(0.1);
  Object.assign(customer, { x: 144, y: 176 });
  await rig.until(() => baker.speech?.choices, 1);
  await rig.stage.advance(1);
  expect(baker.speech.choices).toHaveLength(2);
  Object.assign(customer, { x: 304, y: 208 });
  await rig.stage.advance(0.3);
  expect(baker.speech).toEqual({ text: 'Mind the slime, then.' });
});

const SHOW =
  'wait(0.1) animate("wave") showValue("Score", 3) cameraFollow(self, 2) wait(1) showValue("Score", 4) cameraRelease()';
const looksOf = (stage) => [
  stage.frameOf(stage.actors[0]).index,
  [...stage.shownValues],
  stage.cameraShot?.actor.name,
  stage.cameraShot?.zoom,
];

test('a save and a rewind keep the animation, the values and the camera', async ({ onTestFinished }) => {
  const expected = [18, [['Score', 3]], 'a', 2];
  const rig = await load(lua, sceneOf(lua, SHOW));
  await rig.stage.advance(0.7);
  const saved = await rig.stage.save();
  expect(looksOf(watch(await Stage.load(saved)).stage)).toEqual(expected);
  await expect(Stage.load({ ...saved, saved: { screen: { values: [7] } } })).rejects.toThrow('an entry must be a list');

  const timeline = await Timeline.open({ version: 1, ...sceneOf(lua, SHOW) });
  onTestFinished(() => timeline.dispose());
  await timeline.advance(2);
  expect(looksOf(timeline.stage).slice(1)).toEqual([[['Score', 4]], undefined, undefined]);
  await timeline.seek(0.7);
  expect(looksOf(timeline.stage)).toEqual(expected);
});

test('a resumable save goes on in the middle of an animation, and still heeds the pointer and keys', async () => {
  const source = `on("click", function() print("clicked") end) isDown("e")
    animateOnce("wave") print(time()) print(askNumber("?"))`;
  const first = await load(lua, sceneOf(lua, source), { resumable: true });
  await first.stage.advance(0.3);
  const rig = watch(await Stage.load(await first.stage.save()));
  expect(await framesAt(rig, 0.6, 1.2)).toEqual(['wave 18', 'idleRight 12']);
  expect([...rig.stage.heeded].sort()).toEqual(['key e', 'pointer']);
  rig.stage.actors[0].speech.answer('7');
  rig.stage.pointer({ kind: 'down', x: 0, y: 0 });
  await rig.finish();
  expect([rig.texts.sort(), rig.warnings]).toEqual([['1.0', '7', 'clicked'], []]);
});
