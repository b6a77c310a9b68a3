import { Debugger, Timeline } from 'stagecue/debug';
import { describe, expect, test } from 'vitest';
import { engines, setUp, watch } from '../rig.js';

const loop = {
  lua: 'local total = 0\nlocal function add(n)\n  total = total + n\n  move(10)\n  print(total)\nend\nfor i = 1, 3 do\n  add(i * 2)\nend',
  js: 'let total = 0\nfunction add(n) {\n  total = total + n\n  move(10)\n  print(total)\n}\nfor (let i = 1; i <= 3; i++) {\n  add(i * 2)\n}',
};

describe.for(engines)('$engine', (engine) => {
  const file = `main.${engine.language}`;
  const attach = (stage) => {
    const debug = new Debugger(stage);
    const after = (action) => new Promise((resolve) => ((debug.onChange = (stop) => stop && resolve(stop)), action()));
    return { debug, after };
  };
  const where = ({ stack }) => stack.map(({ name, line }) => `${name}:${line}`).join(' ');

  test('breakpoints, steps, the stack, locals and the prompt leave the result alone', async () => {
    const rig = setUp(engine, { debug: true });
    const { debug, after } = attach(rig.stage);
    const actor = rig.spawn(loop);
    debug.setBreakpoints(file, [8]);
    let advancing;
    let stop = await after(() => (advancing = rig.stage.advance(1)));
    expect([where(stop), Object.fromEntries(stop.stack[0].locals), rig.stage.paused]).toMatchObject([
      ':8',
      { i: '1', total: '0' },
      true,
    ]);
    stop = await after(() => debug.resume());
    expect([await debug.evaluate(actor, 'i * 10 + total'), actor.x]).toEqual([22, 10]);
    stop = await after(() => debug.step());
    expect([where(stop), Object.fromEntries(stop.stack[0].locals).n]).toEqual(['add:3 :8', '4']);
    stop = await after(() => debug.step('command'));
    expect([where(stop), actor.x, debug.lineOf(actor)]).toEqual(['add:5 :8', 20, { file, line: 5 }]);
    expect((await after(() => debug.step())).prints).toEqual(['6']);
    await expect(debug.evaluate(actor, 'nope.x')).rejects.toThrow('nope');
    debug.setBreakpoints(file, []);
    debug.resume();
    await advancing;
    expect([rig.prints.map(({ text, time }) => `${text}@${time}`), rig.faults, rig.stage.paused]).toEqual([
      ['2@0.1', '6@0.2', '12@0.3'],
      [],
      false,
    ]);
    expect(debug.profile()).toEqual([{ actor, ms: expect.any(Number), queued: 0 }]);
  });

  const stopAt = async (source, lines, options) => {
    const rig = setUp(engine, { debug: true, ...options });
    const { debug, after } = attach(rig.stage);
    const actor = rig.spawn(source);
    debug.setBreakpoints(file, lines);
    let advancing;
    await after(() => (advancing = rig.stage.advance(1)));
    const finish = () => (debug.setBreakpoints(file, []), debug.resume(), advancing);
    return { rig, debug, actor, finish, ask: (text, frame) => debug.evaluate(actor, text, frame) };
  };
  const endless = {
    lua: 'while true do pcall(function() while true do end end) end',
    js: 'for (;;) try { for (;;); } catch {}',
  };

  test('the prompt reads and assigns the chosen frame, and the top level', async () => {
    const { rig, debug, finish, ask } = await stopAt(
      {
        lua: 'local side = 1\nlocal function inner(n)\n  local step = n + 1\n  print(n, step)\nend\nlocal function outer(n)\n  inner(n * 10)\n  print(n)\nend\nouter(2)\nprint(side)',
        js: 'let side = 1\nfunction inner(n) {\n  let step = n + 1\n  print(n, step)\n}\nfunction outer(n) {\n  inner(n * 10)\n  print(n)\n}\nouter(2)\nprint(side)',
      },
      [4],
    );
    expect([await ask('n'), await ask('n', 1), await ask('step'), await ask('side')]).toEqual([20, 2, 21, 1]);
    for (const [text, frame] of [['step = 5'], ['n = 7', 1], ['side = 3']]) await ask(text, frame);
    expect(debug.stopped.stack.map(({ locals }) => Object.fromEntries(locals))).toMatchObject([
      { n: '20', step: '5' },
      { n: '7' },
      { side: '3' },
    ]);
    await expect(ask('n', 3)).rejects.toThrow('from 0 to 2');
    await finish();
    expect([rig.texts, rig.faults]).toEqual([['20 5', '7', '3'], []]);
  });

  test.for([false, true])(
    'what the prompt refuses or ends leaves the script alone (resumable: %s)',
    async (resumable) => {
      const { rig, actor, finish, ask } = await stopAt('move(1)\nmove(2)\nprint("end")', [2], { resumable });
      const hidden = { lua: 'pcall(move, 10)', js: 'void move(10)' }[engine.language];
      for (const text of ['move(10)', hidden]) await expect(ask(text)).rejects.toThrow('move waits');
      if (!resumable) await expect(ask(endless[engine.language])).rejects.toThrow('ran too long');
      expect(await ask('1 + 1')).toBe(2);
      await finish();
      expect([actor.x, rig.texts, rig.faults]).toEqual([3, ['end'], []]);
    },
  );

  test('a text sees the top level while it waits and once it has ended, and an endless one is ended alone', async () => {
    const rig = setUp(engine, { debug: true });
    const actor = rig.spawn({
      lua: 'local score, idle = 1, "--"\non("show", function() print(score) end)\nwait(1) -- local end',
      js: 'let score = 1, idle = "--"\non("show", () => print(score))\nwait(1)',
    });
    for (const score of [5, 9]) {
      await rig.stage.advance(0.7);
      await actor.evaluate('score = score + 4');
      expect([await actor.evaluate('score'), await actor.evaluate('idle')]).toEqual([score, '--']);
    }
    await expect(actor.evaluate(endless[engine.language])).rejects.toThrow('ran too long');
    actor.send('show');
    await rig.stage.advance(0.1);
    expect([rig.texts, rig.faults]).toEqual([['9'], []]);
  });

  test('it knows the lines that can stop, and keeps the breakpoints of two versions apart', async () => {
    const rig = setUp(engine, { debug: true });
    const debug = new Debugger(rig.stage);
    const far = `print(1)\n\nprint(2)${'\n'.repeat(300)}on("x", ${{ lua: 'function()\nprint(3) end', js: '() => {\nprint(3) }' }[engine.language]})\n\n`;
    expect(await debug.stopsIn({ language: engine.language, source: far })).toEqual([1, 3, 303, 304]);
    const texts = ['print(1)\nprint(2)', 'print(0)\nprint(1)\nprint(2)'];
    const actors = texts.map((text) => rig.spawn(text));
    const seen = [];
    debug.setBreakpoints(file, new Map(texts.map((text, i) => [text, [i + 2]])));
    debug.onChange = (stop) => stop && (seen.push([actors.indexOf(stop.actor), stop.stack[0].line]), debug.resume());
    await rig.stage.advance(0.1);
    expect(seen.sort()).toEqual([
      [0, 2],
      [1, 3],
    ]);
  });

  test("the prompt reaches a method's object, and a constant stays one", async () => {
    const { rig, finish, ask } = await stopAt(
      {
        lua: 'local box = { size = 1 }\nfunction box:show()\n  print(self.size)\nend\nbox:show()',
        js: 'const box = { size: 1,\n  show() {\n    print(this.size)\n} }\nbox.show()',
      },
      [3],
    );
    await ask({ lua: 'self.size = box.size + 4', js: 'this.size = box.size + 4' }[engine.language]);
    if (engine.language === 'js') await expect(ask('box = 1')).rejects.toThrow(/const|read-only/);
    await finish();
    expect([rig.texts, rig.faults]).toEqual([['5'], []]);
  });

  test('a trace visits each line, and a stop pauses a live stage', async () => {
    const rig = setUp(engine, { debug: true });
    const debug = new Debugger(rig.stage);
    const actor = rig.spawn('move(1)\nturn(1)\nprint("end")');
    const seen = [];
    debug.onChange = (stop) => stop && seen.push([stop.stack[0].line, rig.stage.paused]);
    debug.trace(actor, 0);
    rig.stage.start();
    await new Promise((resolve) => rig.stage.on('print', resolve));
    expect(rig.texts).toEqual(['end']);
    expect(seen).toEqual([1, 2, 3].map((line) => [line, true]));
  });

  test('a timeline rewinds through inputs, edits and host results, and plays on', async () => {
    const walk = {
      lua: 'on("key", function(k) self.props.key = k end) while true do self.props.sum = dice() + slow() move(math.random(30)) end',
      js: 'on("key", (k) => { self.props.key = k }); for (;;) { self.props.sum = dice() + slow(); move(Math.random() * 30) }',
    };
    let rolls = 0;
    const commands = { dice: { run: () => ++rolls }, slow: { run: async () => ++rolls * 100 } };
    const script = (source) => ({ language: engine.language, source, name: file });
    const timeline = await Timeline.open(
      { version: 1, actors: [{ script: script(walk[engine.language]) }, {}] },
      { commands, stage: { lua: engine.lua, js: engine.js }, onStage: watch },
    );
    const state = ({ stage } = timeline) =>
      JSON.stringify(stage.actors.map(({ x, heading, props }) => [x, heading, props]));
    const states = [];
    for (let tenth = 0; tenth < 30; tenth++) {
      states.push(state());
      if (tenth === 5) await timeline.input({ kind: 'keyDown', key: 'w' });
      if (tenth === 9) await timeline.input({ kind: 'run', actor: 1, script: script('turn(900)') });
      if (tenth === 11) await timeline.input({ kind: 'set', actor: 0, of: 'props', key: 'n', value: 3 });
      await timeline.advance(0.1);
    }
    const [end, rolled, progress] = [state(), rolls, []];
    expect(new Set([states[20], states[7], states[13], end]).size).toBe(4);
    for (const tenth of [20, 7, 13]) {
      await timeline.seek(tenth / 10, (share) => progress.push(share));
      expect(state()).toBe(states[tenth]);
    }
    const replay = await Timeline.open(timeline.export(), { onStage: watch });
    await replay.seek(3);
    expect([state(replay), rolls, progress.at(-1)]).toEqual([end, rolled, 1]);
    await timeline.advance(0.5);
    await timeline.advance(0.5);
    expect([
      timeline.duration,
      rolls > rolled,
      await timeline.input({ kind: 'evaluate', actor: 0, source: 'isDown("w")' }),
    ]).toEqual([2.3, true, false]);
    await expect(Timeline.open({ ...timeline.export(), version: 2 })).rejects.toThrow('of version 2');
  });
});

test('the debugger needs its option', () => {
  expect(() => new Debugger(setUp(engines[0]).stage)).toThrow('debug: true');
});
