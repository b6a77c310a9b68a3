// A fresh QuickJS, running a source as it was written.
import { expose } from '/comlink/comlink.mjs';
import { openQuickJs } from './quickjs.js';

expose(async (source) => {
  const vm = await openQuickJs();
  // A browser optimises wasm only between calls, so a short run comes first, as on the other side.
  for (let i = 0; i < 100; i++) vm.free(vm.evaluate('for (let i = 0, n = 0; i < 1e5; i++) n += i'));
  const began = performance.now();
  const result = vm.evaluate(
    `(function (print) { "use strict"; let out; print = (value) => (out = value); ${source}\nreturn out })()`,
  );
  return { ms: performance.now() - began, text: vm.textOf(result) };
});
