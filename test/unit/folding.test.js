import { randomBytes } from 'node:crypto';
import { inflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Folding } from '../../src/main/saves/folding.ts';
import { StoredJournal } from '../../src/main/saves/stored-journal.ts';

const PART = 2 ** 16;
const regular = () => new Uint8Array(PART).fill(7);

async function packed(folding, kind, bytes) {
  const journal = new StoredJournal(1, undefined);
  journal.append(bytes, 0, bytes.length, 0);
  await folding.pack(journal, kind);
  return journal;
}

test('a script whose journal did not fold is spared for a while, and other scripts are not', async () => {
  const folding = new Folding((journal, make) => make());
  const [bird, clock] = [{}, {}];
  expect(folding.mayPay(bird)).toBe(true);
  await packed(folding, bird, randomBytes(PART));
  expect(folding.mayPay(bird)).toBe(false);
  expect((await packed(folding, clock, regular())).bytes).toBeLessThan(1000);
  for (let i = 0; i < 64; i++) expect((await packed(folding, bird, regular())).bytes).toBe(PART);
  expect((await packed(folding, bird, regular())).bytes).toBeLessThan(1000);
  expect(folding.mayPay(bird)).toBe(true);
});

test('a journal holds all that it was given, in order, however it is packed and saved meanwhile', async () => {
  const step = fc.oneof(
    { arbitrary: fc.oneof(fc.nat(200), fc.nat(PART + 9)), weight: 3 },
    fc.constantFrom('pack', 'keepUnfolded', 'packAside', 'store', 'load'),
  );
  const property = fc.asyncProperty(fc.array(step, { maxLength: 30, size: 'max' }), async (steps) => {
    let journal = new StoredJournal(1, undefined);
    const [given, aside] = [[], []];
    for (const [index, each] of steps.entries()) {
      if (each === 'load') journal = StoredJournal.from(journal.saved);
      else if (each === 'packAside') aside.push(await journal.packAside());
      else if (each === 'store') aside.shift()?.store();
      else if (typeof each === 'string') journal[each]();
      else {
        const log = Uint8Array.from({ length: each + 2 }, (_, at) => at * index);
        journal.append(log, 1, each + 1, 0);
        given.push(log.subarray(1, -1));
      }
    }
    const { packed: parts, tail } = journal.saved;
    const held = Buffer.concat([...parts.map((part) => part.raw ?? inflateRawSync(part)), tail]);
    expect(held.equals(Buffer.concat(given))).toBe(true);
    expect(journal.bytes).toBe(parts.reduce((sum, part) => sum + (part.raw ?? part).length, tail.length));
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});
