import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ByteReader, ByteWriter } from '../../src/shared/protocol/bytes.ts';

test('any values are read back as they were written, across parts', () => {
  const text = fc.oneof(fc.constantFrom('a', '__proto__', '\ud800', 'x'.repeat(60)), fc.string({ unit: 'binary' }));
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(
        text,
        fc.double(),
        fc.maxSafeInteger(),
        fc.integer({ min: -2, max: 260 }),
        fc.constantFrom(2 ** 14 - 1, 2 ** 14, -(2 ** 14)),
        fc.maxSafeInteger().map(BigInt),
      ),
      fc.oneof(fc.constantFrom(true, false, null, undefined, -0), fc.uint8Array(), fc.float64Array()),
      fc.array(tie('value'), { maxLength: 4 }),
      fc.array(fc.tuple(text, tie('value')), { maxLength: 4 }).map(Object.fromEntries),
    ),
  }));
  const property = fc.property(fc.array(value), (values) => {
    const [writer, reader] = [new ByteWriter(), new ByteReader()];
    expect(values.map((each) => (writer.value(each), reader.open(writer.take()).value()))).toEqual(values);
    expect(reader.done).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('the short ways to write a value and a list of actors give the bytes of the long ones', () => {
  const id = fc.oneof(fc.integer({ min: -300, max: 20_000 }), fc.maxSafeInteger());
  const value = fc.oneof(fc.double(), fc.integer(), fc.constantFrom(-0, NaN, 'a', true));
  const property = fc.property(fc.nat(255), fc.nat(255), value, fc.array(id), (first, second, given, ids) => {
    const [short, long] = [new ByteWriter(), new ByteWriter()];
    short.pairAndValue(first, second, given);
    short.actors([...ids.keys()], { idOf: (handle) => ids[handle] });
    for (const byte of [first, second]) long.byte(byte);
    for (const each of [given, ids.map(BigInt)]) long.value(each);
    expect(short.take()).toEqual(long.take());
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
