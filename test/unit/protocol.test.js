import { expect, test } from 'vitest';
import { builtInCommands } from '../../src/shared/commands.ts';
import { Slot } from '../../src/worker/engines/js/js-protocol.ts';

test('the index of every built-in that waits fits in a code', () => {
  const indexes = builtInCommands.filter(({ waits }) => waits).map(({ index }) => index);
  expect(Math.max(...indexes)).toBeLessThan(Slot.codes);
});
