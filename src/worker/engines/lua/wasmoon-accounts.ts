import { outOfMemory } from '../../../shared/values/limits.ts';
import type { Host } from '../engine.ts';
import type { Account, Owner } from './lua-api.ts';
import type { LuaModule } from './wasmoon-module.ts';

/** Each block starts with the id of its account, padded to keep Lua's alignment. */
const HEADER = 8;
/** When a worker's scripts hold this much together, none of the large ones may grow. */
const WORKER_BYTES = 2 ** 30;
const LARGE = 2 ** 20;
/** About what a new realm takes. */
const REALM_BYTES = 1100;
/** The collector is given a step whenever closed realms have left this much garbage. */
const STEP_BYTES = 2 ** 16;

interface Collector {
  collect(): void;
  /** Does the work that allocating this much would have set off. */
  step(kilobytes: number): void;
}

/**
 * Lua's allocator, with exact accounts. Garbage counts until it is collected, so an account that is
 * over its limit gets a full collection before its script is condemned. At twice the limit the
 * allocator refuses outright. It never refuses outside an account, where an error would abort Lua.
 */
export class Allocator {
  owner: Owner | undefined;
  private readonly accounts = new Map<number, WasmAccount>();
  private total = 0;
  /** What closed realms have left since the collector's last step. */
  private garbage = 0;
  /** Whether an account has asked for more since the last audit. */
  private grown = false;
  /** The size of a request that was refused, and has not been granted on Lua's second try. */
  private refused = 0;

  constructor(
    private readonly module: LuaModule,
    private readonly host: Host,
    private readonly collector: Collector,
  ) {}

  /** A `lua_Alloc`. */
  readonly allocate = (_: number, block: number, oldSize: number, signedSize: number): number => {
    const size = signedSize >>> 0;
    const { c, heap } = this.module;
    const current = this.owner?.account as WasmAccount | undefined;
    const growth = block ? size - oldSize : size;
    if (current && growth > 0) {
      this.grown = true;
      const wanted = current.bytes + growth;
      if (wanted > this.host.limits.memory * 2 || (this.total > WORKER_BYTES && wanted > LARGE)) {
        this.refused = size;
        return 0;
      }
      if (size === this.refused) this.refused = 0;
    }
    const payerId = block && heap.words[(block - HEADER) >> 2];
    let start = 0;
    if (size) {
      start = c.realloc(block && block - HEADER, size + HEADER) as number;
      if (!start) return 0;
      heap.words[start >> 2] = current?.id ?? 0;
      if (current) current.bytes += size;
    } else if (block) {
      c.free(block - HEADER);
    }
    const payer = payerId && (payerId === current?.id ? current : this.accounts.get(payerId));
    if (payer) payer.bytes -= oldSize;
    this.total += growth;
    return start && start + HEADER;
  };

  audit(owner: Owner): void {
    if (!this.grown) return;
    this.grown = false;
    const account = owner.account as WasmAccount;
    const { limits } = this.host;
    if (!this.refused && account.bytes <= limits.memory) return;
    if (!this.refused) this.collector.collect();
    if (this.refused || account.bytes > limits.memory) this.host.condemn(outOfMemory(limits));
    this.refused = 0;
  }

  open(account: WasmAccount): void {
    this.accounts.set(account.id, account);
  }

  close(account: WasmAccount): void {
    this.accounts.delete(account.id);
    // A quiet worker allocates too little to drive the collector through what its actors leave.
    this.garbage += REALM_BYTES + account.bytes;
    if (this.garbage < STEP_BYTES) return;
    if (account.bytes > 16 * LARGE) this.collector.collect();
    else this.collector.step(this.garbage >> 10);
    this.garbage = 0;
  }
}

export class WasmAccount implements Account {
  bytes = 0;

  constructor(
    private readonly allocator: Allocator,
    readonly id: number,
  ) {
    allocator.open(this);
  }

  close(): void {
    this.allocator.close(this);
  }
}
