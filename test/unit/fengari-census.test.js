import { expect, test } from 'vitest';
import { census } from '../../src/worker/engines/lua/fengari-census.ts';
import { sizes } from '../../src/worker/engines/lua/fengari-meter.ts';
import { Type } from '../../src/worker/engines/lua/lua-api.ts';

test('a census passes over a JavaScript exception that lies on a stack', () => {
  const stack = [
    { type: Type.handle, value: new RangeError('too deep') },
    { type: Type.string, value: { realstring: new Uint8Array(5) } },
  ];
  expect(census([{ type: Type.thread, value: { stack } }], new Set())).toBe(
    sizes.table + 2 * sizes.slot + sizes.string + 5,
  );
});
