// The same QuickJS, running a source as it was written.
import wasm from '@jitl/quickjs-wasmfile-release-sync/wasm?packed';
import { expose } from 'comlink';
import { unpack } from '../../src/worker/unpack.ts';
import { QuickJs } from '../../src/worker/js/quickjs.ts';

expose(async (source) => {
  const vm = await QuickJs.load(await unpack(wasm), { called: () => 0, interrupted: () => false, growing: () => true });
  // A browser optimises wasm only between calls, so a short run comes first, as on the other side.
  for (let i = 0; i < 100; i++) vm.free(vm.evaluate('for (let i = 0, n = 0; i < 1e5; i++) n += i', 'warm.js'));
  const began = performance.now();
  const text = vm.take(
    vm.evaluate(
      `(function (print) { "use strict"; let out; print = (value) => (out = value); ${source}\nreturn out })()`,
      'plain.js',
    ),
  );
  return { ms: performance.now() - began, text };
});
