import fc from 'fast-check';
import { expect, test } from 'vitest';
import { codeLines } from '../../src/main/exercise/code-lines.ts';
import { compareLines } from '../../src/main/exercise/compare-drawings.ts';

const seeded = { seed: 21, numRuns: 150 };
const stroke = (...points) => ({ points, color: 'black', size: 2, fill: null });
const coordinate = fc.integer({ min: -300, max: 300 });
const point = fc.record({ x: coordinate, y: coordinate });
const segments = fc.array(fc.tuple(point, point), { minLength: 1, maxLength: 8 });

test('a drawing equals itself cut up, reversed and in another order, and not with a line more', () => {
  fc.assert(
    fc.property(segments, fc.double({ min: 0, max: 1, noNaN: true }), point, (lines, t, end) => {
      const model = lines.map((line) => stroke(...line));
      const pieces = lines.toReversed().flatMap(([a, b]) => {
        const cut = { x: a.x + (b.x - a.x) * t, y: a.y + (b.y - a.y) * t };
        return [stroke(b, cut), stroke(a, cut)];
      });
      const more = [...pieces, stroke({ x: 304, y: 0 }, end)];
      expect([compareLines(pieces, model), compareLines(more, model)?.kind, compareLines(model, more)?.kind]).toEqual([
        undefined,
        'extra',
        'missing',
      ]);
    }),
    seeded,
  );
});

test('enormous and crowded drawings are compared', () => {
  const model = [stroke({ x: 0, y: 0 }, { x: 100, y: 0 })];
  for (const x of [1e9, 1e300, 1.7e308])
    expect(compareLines([...model, stroke({ x: -x, y: 5 }, { x, y: 5 })], model)?.kind).toBe('extra');
  const points = Array.from({ length: 5000 }, (_, i) => ({
    x: Math.cos(i * 1.57) * (i % 97),
    y: Math.sin(i * 1.57) * (i % 89),
  }));
  const nudged = points.map(({ x, y }) => ({ x: x + 0.3, y })).toReversed();
  expect(compareLines([{ ...stroke(), points: nudged }], [{ ...stroke(), points }])).toBe(undefined);
});

test.for([
  [
    'lua',
    ['move(1)', 'print("-- a")', "x = '--[[' -- b", 'y = [[--]] --[[ c ]]'],
    ['', ' \t', '-- "', '--[==[\n]]\nmove(1)\n]==]'],
  ],
  [
    'js',
    ['move(1);', 'print("// a");', "x = '/*'; // b", 'y = `//`; /* c */', String.raw`z = /\/\//;`],
    ['', ' \t', '// "', '/*\nmove(1);\n*/'],
  ],
])('lines of code are counted without comments and blanks in %s', ([language, code, idle]) => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...code, ...idle)), fc.constantFrom('\n', '\r\n'), (lines, end) => {
      expect(codeLines(language, lines.join(end))).toHaveLength(lines.filter((line) => code.includes(line)).length);
    }),
    seeded,
  );
});
