// Typed answers, the pointer and key releases, as a host gives them.
import fc from 'fast-check';
import { Timeline } from 'stagecue/debug';
import { describe, expect, test } from 'vitest';
import { engines, setUp } from '../rig.js';

/** A handler that prints the expressions, in which `v` is the event's value. */
const printOn = (event, values) => ({
  lua: `on("${event}", function(v) print(${values}) end)\n`,
  js: `on("${event}", (v) => print(${values}));\n`,
});
const joined = (...scripts) => ({
  lua: scripts.map(({ lua }) => lua).join(''),
  js: scripts.map(({ js }) => js).join(''),
});

describe.each(engines)('$engine', (engine) => {
  test('text is taken as typed, and a number is asked for until it is one', async () => {
    const rig = setUp(engine);
    const answers = [' Ada ', 'ten', '', '1,000', ' 41 ', '2,5'];
    const asked = [];
    rig.stage.on('ask', (question) => (asked.push(question), question.answer(answers.shift())));
    rig.spawn('print(askText("Name?"), askNumber("Age?") + 1, askNumber("Size?"), time() > 0)');
    await rig.finish();
    expect(rig.texts).toEqual([' Ada  42 2.5 false']);
    expect(asked.some((question) => 'choices' in question)).toBe(false);
    expect(asked.map(({ text, expects, problem }) => [text, expects, problem])).toEqual([
      ['Name?', 'text', undefined],
      ['Age?', 'number', undefined],
      ['Age?', 'number', '"ten" is not a number.'],
      ['Age?', 'number', 'Type a number.'],
      ['Age?', 'number', '"1,000" can be read in two ways. Type it without a comma.'],
      ['Size?', 'number', undefined],
    ]);
  });

  test('a question that loses a race closes, and a late answer does nothing', async () => {
    const rig = setUp(engine);
    const actor = rig.spawn({
      lua: 'print(race(function() return askNumber("?") end, function() wait(1) return "late" end))',
      js: 'print(race(() => askNumber("?"), () => { wait(1); return "late"; }))',
    });
    await rig.stage.advance(0.5);
    const { answer } = actor.speech;
    await rig.finish();
    answer('wrong');
    expect([rig.texts, actor.speech]).toEqual([['late'], undefined]);
  });

  test('a press clicks the topmost visible actor, and everyone hears the pointer', async () => {
    const rig = setUp(engine);
    const { stage } = rig;
    const script = printOn('click', 'self.name, v.x, v.y');
    const [low, high, young] = [
      rig.spawn(script, { name: 'low', width: 100, height: 100 }),
      rig.spawn(script, { name: 'high', layer: 1 }),
      rig.spawn(script, { name: 'young', scale: 2 }),
    ];
    rig.spawn(script, { name: 'zone', trigger: true, width: 200, height: 200 });
    rig.spawn(joined(printOn('pointerDown', '"down", v.x'), printOn('pointerUp', '"up", v.x')), { x: 900 });
    await rig.finish();
    const click = async (x, y) => {
      rig.prints.length = 0;
      stage.pointer({ kind: 'down', x, y });
      stage.pointer({ kind: 'up', x, y });
      await rig.finish();
      return rig.texts;
    };
    expect(await click(1.5, 2.5)).toEqual(['high 1.5 2.5', 'down 1.5', 'up 1.5']);
    expect((await click(20.5, 0.5))[0]).toBe('young 20.5 0.5');
    high.visible = young.visible = false;
    expect((await click(1.5, 2.5))[0]).toBe('low 1.5 2.5');
    low.remove();
    expect((await click(1.5, 2.5))[0]).toBe('zone 1.5 2.5');
    expect(await click(500.5, 0)).toEqual(['down 500.5', 'up 500.5']);
  });

  test('getPointer follows the pointer, and keyUp comes once for each release', async () => {
    const rig = setUp(engine);
    const { stage } = rig;
    stage.pointer({ kind: 'down', x: 0, y: 0 });
    stage.pointer({ kind: 'move', x: 3.5, y: -4.5 });
    rig.spawn(printOn('keyUp', 'v, getPointer().x, getPointer().y, getPointer().down'));
    await rig.finish();
    stage.keyUp('a');
    stage.keyDown('ArrowLeft');
    stage.keyUp('ArrowLeft');
    await rig.finish();
    expect(rig.texts).toEqual(['left 3.5 -4.5 true']);
  });

  test('a handler for nearly a built-in event is warned of, unless something sends that', async () => {
    const rig = setUp(engine);
    const names = ['clicked', 'keydown', 'keyup', 'colide', 'click', 'score', 'tap', 'mousedown'];
    rig.stage.broadcast('mousedown');
    rig.spawn(joined(...names.map((name) => printOn(name, `"${name}"`))), { commands: [] });
    rig.spawn('wait(1); broadcast("tap")');
    await rig.finish();
    expect(rig.warnings.map(({ line, message }) => `${line} ${message}`)).toEqual([
      '1 nothing sends the event "clicked" (did you mean "click"?)',
      '2 nothing sends the event "keydown" (did you mean "key"?)',
      '3 nothing sends the event "keyup" (did you mean "keyUp"?)',
      '4 nothing sends the event "colide" (did you mean "collide"?)',
    ]);
  });
});

test('any number comes back as it was typed, and any text is read or asked for again', async () => {
  const rig = setUp(engines[2]);
  const actor = rig.spawn('for (;;) self.props.got = askNumber("?")');
  const type = async (text) => {
    await rig.until(() => actor.speech);
    actor.speech.answer(text);
    if (actor.speech) return actor.speech.problem;
    await rig.until(() => actor.speech);
    return actor.props.got;
  };
  const numbers = fc.double({ noNaN: true, noDefaultInfinity: true });
  const settings = { seed: 1, numRuns: 40 };
  await fc.assert(
    fc.asyncProperty(numbers, async (n) => (await type(` ${n}\r`)) === n),
    settings,
  );
  await fc.assert(
    fc.asyncProperty(fc.string(), async (s) => !Number.isNaN(await type(s))),
    settings,
  );
  for (const [text, number] of Object.entries({ '−３': -3, '+.5': 0.5, '7.': 7, '0,125': 0.125 }))
    expect(await type(text)).toBe(number);
  for (const text of ['0x10', 'Infinity', '1e999', '1 2', '5 apples']) expect(await type(text)).toMatch(/not a number/);
});

test('a host that gives bad input is told what is wrong', async () => {
  const rig = setUp(engines[0]);
  expect(() => rig.stage.pointer({ kind: 'press', x: 0, y: 0 })).toThrow('kind must be "down", "move" or "up"');
  expect(() => rig.stage.pointer({ kind: 'down', x: 0 })).toThrow('pointer: y must be a number');
  const actor = rig.spawn('askText("?") askNumber("?")');
  await rig.finish();
  expect(() => actor.speech.answer()).toThrow('the answer must be text');
  rig.stage.on('ask', ({ answer }) => answer('never'));
  actor.speech.answer('');
  await rig.finish();
  expect(rig.faults[0].message).toBe('askNumber: none of 100 answers in a row was a number');
});

test('answers and the pointer are recorded, and a rewind lets go of a press', async ({ onTestFinished }) => {
  const source = `on("click", function(at) self.label = at.x .. askText("?") end)
    on("pointerUp", function() self.color = "red" end)`;
  const timeline = await Timeline.open({ version: 1, actors: [{ script: { language: 'lua', source } }] });
  onTestFinished(() => timeline.dispose());
  await timeline.advance(1);
  await timeline.input({ kind: 'pointer', pointer: { kind: 'down', x: 1.5, y: 0 } });
  await timeline.advance(1);
  await timeline.input({ kind: 'answer', actor: 0, choice: ' yes' });
  await timeline.advance(1);
  const replay = await Timeline.open(timeline.export());
  onTestFinished(() => replay.dispose());
  await replay.seek(3);
  expect(replay.stage.actors[0].label).toBe('1.5 yes');
  await replay.seek(1.5);
  expect(replay.stage.actors[0].speech.expects).toBe('text');
  await replay.advance(0.1);
  expect(replay.stage.actors[0].color).toBe('red');
});
