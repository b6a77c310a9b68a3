// What the dialect does with keys and with an actor's life. The rest is in test/scripts/computercraft.
import { describe, expect, test } from 'vitest';
import { load, luaEngines, setUp } from '../rig.js';

const ECHO = 'while true do print(os.pullEventRaw()) end';

describe.for(luaEngines)('$engine', (engine) => {
  const open = (options) => setUp(engine, { init: 'stagecue/computercraft.lua', ...options });

  async function start(source, spec) {
    const rig = open();
    const actor = rig.spawn(source, spec);
    await rig.stage.advance(0.1);
    const tap = async (key, details) => {
      rig.stage.keyDown(key, details);
      await rig.stage.advance(0.05);
      rig.stage.keyUp(key, details);
      await rig.stage.advance(0.05);
    };
    return Object.assign(rig, { actor, tap });
  }

  test('a key stops a walk', async () => {
    const rig =
      await start(`parallel.waitForAny(function() while true do move(10) end end, function() os.pullEvent("key") end)
      print("stopped")`);
    await rig.tap('q');
    expect([rig.texts, rig.actor.state]).toEqual([['stopped'], 'done']);
    expect(rig.actor.x).toBeCloseTo(10);
  });

  test('a key stops a branch that feeds itself events', async () => {
    const rig = await start(`local function spin() while true do os.queueEvent("spin") os.pullEvent("spin") end end
      print(parallel.waitForAny(spin, function() os.pullEvent("key") end))`);
    await rig.tap('q');
    await rig.finish(5);
    expect(rig.texts).toEqual(['2']);
  });

  test('keys pressed before the first pull are kept, for the script and for a later handler', async () => {
    const rig = await start('move(50) print(os.pullEvent("char"))');
    const listener = rig.spawn('on("now", function() print("later", os.pullEvent("char")) end)');
    await rig.tap('w');
    await rig.finish();
    listener.send('now');
    await rig.stage.advance(0.1);
    expect(rig.texts).toEqual(['char w', 'later char w']);
  });

  test('a press gives key, char and key_up, and a repeat says so', async () => {
    const rig = await start(ECHO);
    await rig.tap('A');
    await rig.tap('é');
    await rig.tap('?');
    rig.stage.keyDown(' ');
    await rig.tap(' ', { repeat: true });
    await rig.tap('ц', { code: 'KeyW' });
    expect(rig.texts.join(', ')).toBe(
      'key 30 false, char A, key_up 30, char é, key 53 false, char ?, key_up 53, ' +
        'key 57 false, char  , key 57 true, char  , key_up 57, key 17 false, char ц, key_up 17',
    );
  });

  test('each place on the keyboard has its name and its old code', async () => {
    const rig = await start(`while true do
        local _, code = os.pullEvent("key")
        print(keys.getName(code), keys[keys.getName(code)])
      end`);
    const places = {
      Digit0: 'zero 11',
      Equal: 'equals 13',
      BracketRight: 'rightBracket 27',
      Semicolon: 'semicolon 39',
      Quote: 'apostrophe 40',
      Backquote: 'grave 41',
      ShiftRight: 'rightShift 54',
      NumpadMultiply: 'numPadMultiply 55',
      F10: 'f10 68',
      Numpad0: 'numPad0 82',
      F12: 'f12 88',
      NumpadEnter: 'numPadEnter 156',
      ControlRight: 'rightCtrl 157',
      ArrowUp: 'up 200',
      End: 'end 207',
      Delete: 'delete 211',
    };
    for (const code of Object.keys(places)) await rig.tap('Unidentified', { code });
    expect(rig.texts).toEqual(Object.values(places));
  });

  test('holding Ctrl and T for a second terminates, and a tap does not', async () => {
    const { stage, tap, faults } = await start('sleep(60)');
    stage.keyDown('Control');
    await tap('t');
    await stage.advance(2);
    expect(faults).toEqual([]);
    stage.keyDown('t');
    await stage.advance(1.1);
    expect(faults).toMatchObject([{ line: 1, message: 'Terminated' }]);
  });

  test('a script is done after its last line, and the stage is idle while one waits for a key', async () => {
    const rig = await start('os.startTimer(90) parallel.waitForAny(function() sleep(90) end, os.pullEvent)');
    await rig.tap('a');
    expect([rig.actor.state, rig.stage.stats().idle]).toEqual(['done', true]);
    const waiting = rig.spawn('os.cancelTimer(os.startTimer(90)) os.pullEvent("key")');
    await rig.finish(1);
    expect([waiting.state, rig.actor.state, rig.faults]).toEqual(['running', 'done', []]);
  });

  test('in a shared realm each actor has its own events, and a new script starts with none', async () => {
    const rig = open({ limits: { commands: 1 } });
    const first = rig.spawn('os.queueEvent("old") wait(90)', { realm: 'r' });
    rig.spawn('after(0.1, function() os.queueEvent("own") end) print(os.pullEvent())', { realm: 'r' });
    await rig.stage.advance(0.2);
    await first.run(rig.script('print(os.pullEvent())'));
    rig.stage.keyDown('Enter');
    await rig.finish();
    expect([rig.faults, rig.texts]).toEqual([[], ['own', 'key 28 false']]);
  });

  test('a broadcast that only looks like a key harms nobody', async () => {
    const rig = await start(ECHO);
    rig.spawn('broadcast("stagecue:key") broadcast("stagecue:key", { code = 1, char = {} })');
    await rig.finish();
    expect([rig.faults, rig.texts]).toEqual([[], []]);
  });

  test('a turtle finds its tile on a level whose tiles are not square', async () => {
    const layers = [{ type: 'tilelayer', name: 'ground', width: 1, height: 3, data: [0, 0, 0] }];
    const map = { orientation: 'orthogonal', width: 1, height: 3, tilewidth: 32, tileheight: 16, tilesets: [], layers };
    const source = 'turtle.forward() print(turtle.place(), tileAt(0, 2), turtle.back(), self.y)';
    const rig = await load(engine, {
      compat: ['computercraft'],
      level: 'level.tmj',
      files: { 'level.tmj': JSON.stringify(map) },
      actors: [{ x: 16, y: 8, heading: 90, script: { language: 'lua', source } }],
    });
    await rig.finish();
    expect([rig.faults, rig.texts]).toEqual([[], ['true 1 true 8.0']]);
  });
});
