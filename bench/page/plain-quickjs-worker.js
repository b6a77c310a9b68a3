// The same QuickJS, running a source as it was written.
import wasm from '@jitl/quickjs-wasmfile-release-sync/wasm?packed';
import { expose } from 'comlink';
import { defaultLimits } from '../../src/shared/values/limits.ts';
import { installRuntime } from '../../src/worker/engines/js/js-runtime.ts';
import { unpack } from '../../src/worker/engines/unpack.ts';
import { QuickJs } from '../../src/worker/engines/js/quickjs.ts';

expose(async (source, booted) => {
  const vm = await QuickJs.load(await unpack(wasm), { called: () => 0, interrupted: () => false, growing: () => true });
  // V8 inlines by what it has seen run, so a QuickJS that has run nothing but loops is faster at them.
  if (booted) installRuntime(vm, defaultLimits);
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
