import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { JsonDocument } from '../../src/main/scene/files/json-document.ts';
import { cosDegrees, sinDegrees } from '../../src/shared/geometry/angles.ts';
import { Agenda } from '../../src/main/actions/agenda.ts';
import { BatchReader, BatchWriter, bufferFor, byCode, message, protocol } from '../../src/shared/protocol/batch.ts';
import { SpatialIndex } from '../../src/shared/geometry/spatial-index.ts';
import { Tracks } from '../../src/shared/geometry/tracks.ts';
import { sprintf } from '../../src/worker/engines/lua/c-format.ts';
import { engines, setUp } from '../rig.js';

const seeded = (numRuns) => ({ seed: 1, numRuns });
const number = fc.double({ noNaN: true, noDefaultInfinity: true }).map((n) => n + 0);
const text = fc.oneof(
  fc.string({ unit: 'binary', maxLength: 8 }),
  fc.constantFrom('__proto__', 'constructor', '\0', '\ufeffa'),
);
// Lua has no null, and its empty table reads as a list, so neither is generated.
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    number,
    fc.integer(),
    fc.boolean(),
    text,
    fc.array(tie('value'), { maxLength: 4 }),
    fc.array(fc.tuple(text, tie('value')), { minLength: 1, maxLength: 4 }).map(Object.fromEntries),
  ),
}));
const canonical = (given) =>
  JSON.stringify(given, (_, part) =>
    part && typeof part === 'object' && !Array.isArray(part)
      ? Object.entries(part)
          .sort(([a], [b]) => (a < b ? -1 : 1))
          .flat()
          .concat('{}')
      : part,
  );

describe.for(engines)('$engine', (engine) => {
  test('a value crosses to a script and back unchanged', async () => {
    const rig = setUp(engine);
    let echoed;
    rig.stage.define('echo', { params: { value: 'any' }, run: (_, args) => void (echoed = args.value) });
    const actor = rig.spawn({ lua: 'on("v", function(v) echo(v) end)', js: 'on("v", (v) => echo(v))' });
    const property = fc.asyncProperty(value, async (sent) => {
      actor.send('v', sent);
      await rig.stage.advance(1 / 60);
      expect([canonical(echoed), rig.faults]).toEqual([canonical(sent), []]);
    });
    await fc.assert(property, seeded(150));
  });

  test('under any cap, commands leave in order, within the cap, and take the sum of their times', async () => {
    const command = fc.tuple(fc.constantFrom('move', 'turn', 'wait', 'print'), fc.integer({ min: 1, max: 40 }));
    const property = fc.asyncProperty(
      fc.array(fc.array(command, { maxLength: 30 }), { minLength: 1, maxLength: 3 }),
      fc.integer({ min: 3, max: 25 }),
      async (scripts, commandCap) => {
        const rig = setUp(engine, { commandCap, workers: 1 });
        const seen = new Map();
        rig.stage.on('command', ({ actor, name, time }) => seen.get(actor).push({ name, time, tick: rig.stage.time }));
        const seconds = ([name, n]) => ({ move: n / 100, turn: n / 90, wait: n / 1000, print: 0 })[name];
        for (const script of scripts)
          seen.set(rig.spawn(script.map(([name, n]) => `${name}(${name === 'wait' ? n / 1000 : n});`).join('\n')), []);
        await rig.finish();
        await rig.stage.dispose();
        [...seen.values()].forEach((log, i) => {
          expect(log.map(({ name }) => name)).toEqual(scripts[i].map(([name]) => name));
          log.forEach(({ time, tick }, n) => {
            expect(time).toBeCloseTo(
              scripts[i].slice(0, n).reduce((sum, each) => sum + seconds(each), 0),
              9,
            );
            expect(log[n + commandCap]?.tick).not.toBe(tick);
          });
        });
      },
    );
    await fc.assert(property, seeded(8));
  });
});

test('a batch gives back the messages that were written', () => {
  const messages = protocol({ one: message(), other: message() });
  const field = fc.oneof(value, fc.double(), fc.constantFrom(undefined, null, -0, NaN));
  const sent = fc.array(fc.tuple(fc.constantFrom('one', 'other'), fc.array(field)), { maxLength: 100, size: 'max' });
  fc.assert(
    fc.property(sent, (written) => {
      const writer = new BatchWriter();
      for (const [name, fields] of written) writer.write(messages[name], ...fields);
      const read = [];
      const handlers = byCode(messages, {
        one: (...fields) => read.push(['one', fields]),
        other: (...fields) => read.push(['other', fields]),
      });
      for (const reader = new BatchReader(writer.take(bufferFor(writer.length))); !reader.done;) reader.read(handlers);
      expect(read).toEqual(written);
    }),
    seeded(30),
  );
});

test('a JSON document reads as JSON.parse does, and any other text fails with a line', () => {
  fc.assert(
    fc.property(value, fc.nat(), (given, cut) => {
      const json = JSON.stringify({ given }, null, 1);
      expect(canonical(JsonDocument.parse('f', `\ufeff// note\n${json}`.replaceAll('\n', '\r\n')).value)).toBe(
        canonical({ given }),
      );
      expect(() => JsonDocument.parse('f', json.slice(0, cut % json.length))).toThrow(
        expect.objectContaining({ file: 'f', line: expect.any(Number) }),
      );
    }),
    seeded(200),
  );
});

test('%.17g and %e lose nothing, and %f agrees with toFixed away from ties', () => {
  fc.assert(
    fc.property(number, (n) => {
      expect([Number(sprintf('%.17g', n)), Number(sprintf('%.16e', n))]).toEqual([n, n]);
      if (Math.abs(n) < 1e20 && !Number.isInteger(n * 16)) expect(sprintf('%.3f', n)).toBe(n.toFixed(3));
    }),
    seeded(500),
  );
});

test('sine and cosine agree with Math', () => {
  fc.assert(
    fc.property(fc.double({ min: -720, max: 720, noNaN: true }), (degrees) => {
      expect(sinDegrees(degrees)).toBeCloseTo(Math.sin((degrees * Math.PI) / 180), 14);
      expect(cosDegrees(degrees)).toBeCloseTo(Math.cos((degrees * Math.PI) / 180), 14);
    }),
    seeded(500),
  );
});

test('the spatial index finds what a scan finds, as it fills and empties', () => {
  const coordinate = fc.oneof({ arbitrary: fc.integer({ min: -200, max: 200 }), weight: 4 }, fc.integer());
  const box = fc.tuple(coordinate, coordinate, fc.oneof({ arbitrary: fc.nat(60), weight: 4 }, fc.nat()));
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(149), fc.option(box), box), { maxLength: 300, size: 'max' }), (steps) => {
      const tracks = new Tracks();
      const [index, boxes] = [new SpatialIndex(tracks), new Map()];
      tracks.reserve(149);
      const emptying = steps.map(([slot, , area]) => [slot, null, area]);
      for (const [slot, next, [x, y, size]] of [...steps, ...emptying]) {
        boxes.set(slot, next);
        if (next) tracks.place(slot, next[0], next[1]);
        if (next) index.update(slot, next[2], next[2]);
        else index.remove(slot);
        const touches = ([, it]) => it && Math.max(Math.abs(it[0] - x), Math.abs(it[1] - y)) <= it[2] / 2 + size;
        const expected = [...boxes].filter(touches).map(([found]) => found);
        const found = index.query(x - size, y - size, x + size, y + size);
        expect(found.sort().join()).toBe(expected.sort().join());
      }
    }),
    seeded(60),
  );
});

test.for(engines.slice(0, 2))('a Lua table agrees with a Map, however few its keys ($engine)', async (engine) => {
  const keys = ['1', '2', '1.5', '"1"', '"a"', 'true', 'self', 'print'];
  const step = fc.tuple(fc.nat(keys.length - 1), fc.option(fc.nat(9), { freq: 2 }));
  const courses = fc.sample(fc.array(step, { maxLength: 12 }), seeded(200));
  const rig = setUp(engine);
  const lines = courses.map(
    (steps) => `t = {} ${steps.map(([key, it]) => `t[${keys[key]}] = ${it ?? 'nil'}`).join(' ')} show()`,
  );
  rig.spawn(`function show() local count = 0 for _ in pairs(t) do count = count + 1 end
    print(count, ${keys.map((key) => `t[${key}]`).join()}) end ${lines.join('\n')}`);
  await rig.finish();
  expect(rig.texts).toEqual(
    courses.map((steps) => {
      const kept = new Map([...new Map(steps)].filter(([, it]) => it !== null));
      return [kept.size, ...keys.map((_, key) => kept.get(key) ?? 'nil')].join(' ');
    }),
  );
});

test('the agenda gives actions by due time and then by order, however near or far they are', () => {
  const span = fc.oneof(
    fc.constantFrom(0, 1 / 4096, 0.5, 2 - 1 / 4096, 2, 1e9),
    fc.double({ min: 0, max: 0.002, noNaN: true }),
    fc.double({ min: 0, max: 5, noNaN: true }),
  );
  const step = fc.tuple(fc.constantFrom('add', 'add', 'backdate', 'burst', 'remove', 'pass', 'take'), span, fc.nat());
  fc.assert(
    fc.property(fc.array(step, { maxLength: 60, size: 'max' }), (steps) => {
      const agenda = new Agenda();
      let [now, order, open] = [0, 0, []];
      const add = (due) => agenda.add(open[open.push({ due, sequence: ++order, seat: -1 }) - 1]);
      const remove = (action) => (agenda.remove(action), (open = open.filter((other) => other !== action)));
      for (const [kind, seconds, pick] of steps) {
        if (kind === 'add' || kind === 'backdate') add(kind === 'add' ? now + seconds : Math.max(0, now - seconds));
        if (kind === 'burst') for (let i = 0; i < 70; i++) add(now + seconds + (i % 7) / 5000);
        if (kind === 'remove' && open.length) remove(open[pick % open.length]);
        if (kind === 'pass') now += seconds;
        open.sort((a, b) => a.due - b.due || a.sequence - b.sequence);
        for (let left = kind === 'take' ? pick % 150 : 1; left; left--) {
          const first = agenda.dueBy(now);
          expect(first).toBe(open[0]?.due <= now ? open[0] : undefined);
          if (!first) break;
          remove(first);
        }
        expect(agenda.isEmpty).toBe(!open.length);
      }
    }),
    seeded(150),
  );
});
