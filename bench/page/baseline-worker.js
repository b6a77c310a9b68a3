// A bare VM in a worker.
import { expose } from '/comlink/comlink.mjs';
import { createVm, shuffled } from './bare-vms.js';

let vm, ids;

expose({
  async load(engine, count, laps, staggered) {
    vm = await createVm(engine, count, laps);
    ids = staggered ? shuffled(count) : Array.from({ length: count }, (_, id) => id);
  },
  /** Each actor gives up to `most` commands, with one comlink call for each. */
  async call(command, most, firstId = 0) {
    const play = async (id) => {
      for (let given = 0, kind; given < most && (kind = vm.step(id)); given++)
        await command(firstId + id, kind, vm.amount);
    };
    await Promise.all(ids.map(play));
  },
  /** Resumes every actor `rounds` times. */
  async resume(rounds) {
    // As in the product, since a throw is cheaper in a microtask.
    await Promise.resolve();
    let [commands, sum] = [0, 0];
    const began = performance.now();
    for (let round = 0; round < rounds; round++) {
      for (let i = 0; i < ids.length; i++) if (vm.step(ids[i]) && ++commands) sum += vm.amount;
    }
    return { ms: performance.now() - began, commands, sum };
  },
});
