// The baseline: the same QuickJS and an async function for each actor, with one comlink call for each command.
import wasm from '@jitl/quickjs-wasmfile-release-sync/wasm?packed';
import { expose } from 'comlink';
import { QuickJs } from '../src/worker/js/quickjs.ts';
import { unpack } from '../src/worker/unpack.ts';

expose(async (source, count, command) => {
  const vm = await QuickJs.load(await unpack(wasm), { called: () => 0, interrupted: () => false, growing: () => true });
  const [buffer, io] = vm.sharedBuffer(3);
  const make = `(buffer) => {
    const io = new Float64Array(buffer), next = [];
    const ask = (kind) => (amount) => new Promise((resolve) => { next[io[0]] = resolve; io[1] = kind; io[2] = amount; });
    const move = ask(1), turn = ask(2), script = async () => { ${source.replace(/move|turn/g, 'await $&')} };
    return () => { io[1] = 0; (next[io[0]] ?? script)(); };
  }`;
  const resume = vm.call(vm.evaluate(make, 'baseline.js'), buffer);
  const step = (id) => {
    vm.heap[io] = id;
    vm.free(vm.call(resume));
    vm.runJobs(-1);
    return vm.heap[io + 1] && [vm.heap[io + 1] === 1 ? 'move' : 'turn', vm.heap[io + 2]];
  };
  const began = performance.now();
  await Promise.all(
    Array.from({ length: count }, async (_, id) => {
      for (let request; (request = step(id));) await command(id, ...request);
    }),
  );
  return performance.now() - began;
});
