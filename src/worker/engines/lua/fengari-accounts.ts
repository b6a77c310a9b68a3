import { outOfMemory } from '../../../shared/values/limits.ts';
import type { Host } from '../engine.ts';
import { census, type TValue } from './fengari-census.ts';
import { meter } from './fengari-meter.ts';
import type { Account, Owner } from './lua-api.ts';

const LEAST_CREDIT = 64 * 1024;
/** When a worker's scripts hold this much together, none of the large ones may grow. */
const WORKER_BYTES = 384 * 2 ** 20;
const LARGE = 2 ** 20;

/**
 * A memory limit for fengari, whose heap is the worker's own. A realm allocates on credit. When the
 * credit runs out, a census finds what it really holds, and grants more in proportion to that.
 */
export class Accounts {
  private readonly shared = new Set<object>();
  /** Starting as `undefined`, and being compared with it, spares V8 a read of each owner. */
  private owner: Owner | undefined = undefined;
  /** The owner's account, once its credit is on the meter. */
  private current: FengariAccount | undefined;
  private total = 0;

  constructor(private readonly host: Host) {
    meter.overdrawn = (bytes) => {
      if (!this.current) meter.left += (this.current = this.owner!.account as FengariAccount).credit;
      if (meter.left < 0) this.review(bytes);
    };
  }

  share(roots: readonly TValue[]): void {
    census(roots, new Set(), this.shared);
  }

  switchTo(owner: Owner | undefined): void {
    // A small whole number needs no box of its own.
    if (this.current) this.current.credit = Math.min(meter.left, 2 ** 29) | 0;
    this.current = undefined;
    this.owner = owner;
    meter.left = owner === undefined ? Infinity : 0;
  }

  record(account: FengariAccount, held: number): void {
    this.total += held - account.held;
    account.held = held;
  }

  /** Runs before `bytes` more are allocated, and throws to prevent that. */
  private review(bytes: number): void {
    const { host } = this;
    const account = this.current!;
    // A condemned script still needs a little memory to unwind.
    meter.left = LEAST_CREDIT;
    if (host.fatalError && bytes < LEAST_CREDIT) return;
    this.record(account, census(this.owner!.holdings() as unknown as TValue[], this.shared));
    host.heartbeat();
    const wanted = account.held + bytes;
    const { memory } = host.limits;
    if (wanted > memory) host.condemn(outOfMemory(host.limits));
    else if (wanted > LARGE && this.total > Math.max(WORKER_BYTES, memory * 2)) {
      host.condemn('out of memory: the scripts on this worker hold too much between them');
    }
    if (host.fatalError) throw new Error(host.fatalError);
    meter.left = Math.max(LEAST_CREDIT, Math.min(wanted, Math.max(memory - wanted, memory / 8)));
  }
}

export class FengariAccount implements Account {
  credit = LEAST_CREDIT;
  held = 0;

  constructor(private readonly accounts: Accounts) {}

  close(): void {
    this.accounts.record(this, 0);
  }
}
