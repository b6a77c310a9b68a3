import { format } from 'prettier';
import { expect, test } from 'vitest';
import { commandReference } from '../../build/typings.ts';

test('the command reference matches the command table', async () => {
  await expect(await format(commandReference(), { parser: 'markdown' })).toMatchFileSnapshot('../../docs/commands.md');
});
