import fc from 'fast-check';
import { expect, test } from 'vitest';
import { IdMap } from '../../src/shared/id-map.ts';

test('it holds what a Map holds, in the same order, as it grows and shrinks', () => {
  // Ids 64 apart want one place, and those of spawned actors are negative and long.
  const id = fc.oneof(
    fc.nat(300),
    fc.nat(9).map((n) => n * 64),
    fc.nat(9).map((n) => -(n * 2 ** 26 + 1) * 1024),
  );
  const run = fc.record({ adds: fc.boolean(), from: id, count: fc.oneof(fc.constant(1), fc.nat(700)) });
  const property = fc.property(fc.array(run, { maxLength: 12 }), (runs) => {
    const [ours, plain, asked] = [new IdMap(), new Map(), new Set()];
    for (const { adds, from, count } of runs) {
      for (let each = from; each < from + count; each++) {
        asked.add(each);
        if (adds) plain.set(each, ours.set(each, { id: each }).get(each));
        else expect(ours.delete(each)).toBe(plain.delete(each));
      }
    }
    expect([...ours.keys()]).toEqual([...plain.keys()]);
    expect([...asked].filter((each) => ours.get(each) !== plain.get(each))).toEqual([]);
    expect([...plain].filter(([key, item]) => item?.id !== key)).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
