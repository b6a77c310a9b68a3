import { outOfMemory } from '../../../../shared/values/limits.ts';
import type { Host } from '../../engine.ts';
import type { Holdings } from '../vm.ts';
import type { QuickJs } from './quickjs.ts';

/** What an average small block takes. */
const BLOCK_BYTES = 40;

/**
 * Shares out one QuickJS heap among realms, by what changes while each one runs.
 *
 * The collector may free one realm's garbage during another's run. Such frees go to `unclaimed`,
 * and a realm that seems to be over its limit gets the benefit of them before it is condemned.
 */
export class Memory {
  private unclaimed = 0;
  private running: Holdings | undefined;
  private blocksBefore = 0;
  private grown = 0;

  constructor(
    private readonly vm: QuickJs,
    private readonly host: Host,
  ) {}

  enter(holdings: Holdings): void {
    this.running = holdings;
    this.blocksBefore = this.vm.blocks;
    this.vm.limitAllocations(this.host.limits.memory);
  }

  leave(): void {
    this.running = undefined;
    this.vm.limitAllocations(Infinity);
  }

  /** Whether the heap may grow. Between audits, a script can take no more than twice its limit. */
  mayGrow(bytes: number): boolean {
    const { limits } = this.host;
    if (this.running && this.grown > limits.memory * 2) this.host.condemn(outOfMemory(limits));
    else if (this.running) this.grown += bytes;
    return !this.running || !this.host.fatalError;
  }

  audit(): void {
    const { running, vm, host } = this;
    if (!running || !this.update(running) || host.fatalError) return;
    vm.collect();
    this.update(running);
    const forgiven = Math.min(this.unclaimed, running.blocks);
    this.unclaimed -= forgiven;
    running.blocks -= forgiven;
    if (running.bulk) running.bulk = Math.min(running.bulk, Math.max(0, vm.bytesInUse() - vm.blocks * BLOCK_BYTES));
    if (this.update(running)) host.condemn(outOfMemory(host.limits));
  }

  /** Frees what a closed realm held in cycles, if that is a lot. */
  close({ blocks, bulk }: Holdings): void {
    if (blocks * BLOCK_BYTES + bulk > 4 * 2 ** 20) this.vm.collect();
  }

  /** Returns whether the holdings seem to be over the limit. */
  private update(holdings: Holdings): boolean {
    const change = this.vm.blocks - this.blocksBefore;
    this.blocksBefore += change;
    holdings.blocks += change;
    if (holdings.blocks < 0) {
      this.unclaimed -= holdings.blocks;
      holdings.blocks = 0;
    }
    holdings.bulk += this.grown;
    this.grown = 0;
    return Math.max(holdings.blocks * BLOCK_BYTES, holdings.bulk) > this.host.limits.memory;
  }
}
