import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { defaultLimits } from '../../src/shared/values/limits.ts';
import { createWasmoon } from '../../src/worker/engines/lua/wasmoon-api.ts';

test('realms that come and go are collected, though no script allocates', async () => {
  const lua = await createWasmoon({ limits: defaultLimits }, await readFile('node_modules/wasmoon/dist/glue.wasm'));
  lua.open({ interval: 1000, count: () => false, continued: () => 0 });
  // A thread is an address, so these show how far the heap has grown.
  const threads = [];
  for (let wave = 0; wave < 100; wave++) {
    const realms = Array.from({ length: 500 }, () => {
      const account = lua.openAccount();
      threads.push(lua.newthread(lua.main));
      return [account, lua.hold(lua.main)];
    });
    for (const [account, held] of realms) {
      lua.release(held);
      account.close();
    }
  }
  expect(Math.max(...threads) - Math.min(...threads)).toBeLessThan(4e6);
});
