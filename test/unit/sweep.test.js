import fc from 'fast-check';
import { expect, test } from 'vitest';
import { combinations, readValues, shardOf } from '../../src/main/cli/sweep-plan.ts';
import { SweepTable } from '../../src/main/cli/sweep-table.ts';

test.for([
  ['10, 50', [10, 50]],
  ['1..3,7', [1, 2, 3, 7]],
  ['-0.3..0.3:0.1', [-0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3]],
  ['0...5:.25', /must be like/],
  ['0..0.5', /give a step/],
  ['5..1', /upward/],
  ['1,,2', /expected a number, got ""/],
  ['1..3,2', /2 comes twice/],
  ['1..1e12', /1000000 runs/],
])('the list %s', ([text, expected]) => {
  if (Array.isArray(expected)) expect(readValues('--vary', text)).toEqual(expected);
  else expect(() => readValues('--vary', text)).toThrow(expected);
});

test('the shards, in order, are all the runs', () => {
  const property = fc.property(fc.integer({ min: 1, max: 30 }), fc.integer({ min: 1, max: 70 }), (seeds, count) => {
    const runs = combinations([[1, 2], readValues('--seeds', `1..${seeds}`)]);
    expect(Array.from({ length: count }, (_, i) => shardOf(runs, `${i + 1}/${count}`)).flat()).toEqual(runs);
  });
  fc.assert(property, { seed: 1 });
});

test('a table reads back what it wrote, whatever the series are called', () => {
  const name = fc.oneof(
    fc.constantFrom('n', 'seed', 'status', 'n_last', '=x', ' a;b', 'a\nb'),
    fc.string({ minLength: 1 }),
  );
  const values = fc.array(fc.tuple(name, fc.double({ noNaN: true, noDefaultInfinity: true })));
  const results = fc.array(fc.tuple(values, fc.option(fc.constantFrom('=boom', 'a, "b"\nc'), { nil: undefined })));
  const property = fc.property(results, (rows) => {
    const [table, copy] = [new SweepTable(['n']), new SweepTable(['n'])];
    const runs = rows.map((_, i) => [-i / 3 + 0, i]);
    rows.forEach(([last, error], i) => table.add(runs[i], new Map(last), error));
    copy.read('out.csv', table.text(runs));
    expect(copy.text(runs)).toBe(table.text(runs));
  });
  fc.assert(property, { seed: 1 });
});

test.for([
  ['n;seed;status;error\n', /semicolons/],
  ['m,seed,status,error\n', /columns must be n, seed/],
  ['n,seed,a,status,error\n1,1,x,ok,\n', /cell 3 must be a number/],
  ['n,seed,a,status,error\n1,1,ok,\n', /4 cells, and its header 5/],
])('a table refuses %j', ([text, message]) => {
  expect(() => new SweepTable(['n']).read('out.csv', text)).toThrow(message);
});

test('spaces after the commas change nothing', () => {
  const table = new SweepTable(['n']);
  table.read('out.csv', 'n, seed, a, status, error\n1, 1, 5, ok, \n');
  table.add([2, 1], new Map([['a', 6]]), undefined);
  expect(table.text([])).toBe('n,seed,a,status,error\n1,1,5,ok,\n2,1,6,ok,\n');
});
