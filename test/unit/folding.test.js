import { randomBytes } from 'node:crypto';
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
