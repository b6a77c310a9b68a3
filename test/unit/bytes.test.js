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
