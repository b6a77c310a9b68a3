import { Fifo } from '../../shared/fifo.ts';
import { IdMap } from '../../shared/id-map.ts';
import { bufferFor } from '../../shared/protocol/batch.ts';
import { type JournalLog, type ReplayResult, STRETCH_HEAD } from '../../shared/protocol/journal.ts';
import { Order } from '../../shared/protocol/messages.ts';
import type { Reply } from '../../shared/protocol/worker-api.ts';
import { type ActorRecord, none, type Process } from '../actors/actor-record.ts';
import type { WorkerConnection } from '../workers/connection.ts';
import { capture } from './capture.ts';
import { Folding } from './folding.ts';
import { pendingOrders, writeOrders } from './pending-orders.ts';
import { isIn, languageOf, reopen, warnOf } from './reopen.ts';
import { settleReplays } from './settle-replays.ts';
import type { SavedParts } from './saved-parts.ts';
import { type SharedRealm, StoredJournal } from './stored-journal.ts';

/** All journals together may take this many times the memory that one may. */
const SHARED = 16;
/** A journal whose worker is lost this often in a row is taken to be the cause. */
const MOST_RESCUES = 3;
/** Scripts can still read removed actors. A save keeps the latest, up to this many or this weight of props. */
const MOST_DEPARTED = 10_000;
const MOST_DEPARTED_BYTES = 2 ** 22;

/**
 * The journals of a resumable stage. Each holds all that its realm had done by its worker's last
 * reply. So the journals, the orders that have had no reply, and the main thread's own state are the whole run.
 */
export class Journals {
  readonly byId = new IdMap<StoredJournal>();
  /** The worker that each is written on. */
  readonly homes = new Map<StoredJournal, WorkerConnection>();
  readonly departed = new Fifo<ActorRecord>();
  /** While a save loads, the results of replays are gathered here, and not acted on. */
  gathered: ReplayResult[] | undefined;
  private readonly weights = new WeakMap<ActorRecord, number>();
  private departedWeight = 0;
  private bytes = 0;
  private readonly unfiled = new Fifo<[WorkerConnection, JournalLog, Uint8Array<ArrayBuffer>]>();
  /** The buffers that held them. */
  private readonly spares: ArrayBuffer[] = [];
  private readonly folding = new Folding((journal, make) => this.change(journal, make));

  constructor(private readonly parts: SavedParts) {}

  add(journal: StoredJournal): StoredJournal {
    this.byId.set(journal.id, journal);
    this.bytes += journal.bytes;
    return journal;
  }

  delete(journal: StoredJournal | undefined): void {
    if (!journal || !this.byId.delete(journal.id)) return;
    this.homes.delete(journal);
    this.bytes -= journal.bytes;
  }

  /** In lockstep the main thread and the workers take turns, so a log is kept to be filed during the workers' next. */
  receive(connection: WorkerConnection, { log, reports: { numbers } }: Reply): void {
    const bytes = new Uint8Array(numbers.buffer, numbers.byteLength, log!.size);
    if (!this.parts.clock.isStepping || log!.replayed?.length || connection.dedicated) {
      this.catchUp();
      return this.file(connection, log!, bytes);
    }
    const copy = new Uint8Array(bufferFor(Math.ceil(bytes.length / 8), this.spares.pop()), 0, bytes.length);
    copy.set(bytes);
    this.unfiled.push([connection, log!, copy]);
  }

  /** Files the logs that have come. Whatever reads the journals calls this first. */
  catchUp(): void {
    for (let next; (next = this.unfiled.shift()); this.spares.push(next[2].buffer)) this.file(...next);
    if (!this.byId.size) this.spares.length = 0;
  }

  /** Takes the progress of the run as it is at the call. */
  capture(): ReturnType<typeof capture> {
    return capture(this.parts, this.departed.list(), [...this.byId.values()]);
  }

  removed(record: ActorRecord): void {
    if (this.weights.has(record)) return;
    this.weights.set(record, record.props?.root.weight ?? 0);
    this.departed.push(record);
    this.departedWeight += this.weights.get(record)!;
    while (this.departed.length > MOST_DEPARTED || this.departedWeight > MOST_DEPARTED_BYTES)
      this.departedWeight -= this.weights.get(this.departed.shift()!)!;
    if (record.scriptOptions.dedicated)
      for (const [journal, home] of this.homes) if (home.dedicated && home.state === 'closed') this.delete(journal);
  }

  /** Moves those processes of a lost worker whose journals are whole to other workers, where they go on. */
  rescue(lost: WorkerConnection, processes: readonly Process[]): void {
    this.catchUp();
    const journals = [...this.homes].filter(([, home]) => home === lost).map(([journal]) => journal);
    const ruined = journals.filter((journal) => journal.dropped || ++journal.rescues > MOST_RESCUES);
    const ruinedIds = new Set(ruined.map(({ id }) => id));
    const ruinedRealms = ruined.filter(({ realm }) => realm);
    const moving = processes.filter(
      (process) => !ruinedIds.has(process.id) && !ruinedRealms.some((journal) => isIn(process, journal)),
    );
    for (const journal of ruined) this.delete(journal);
    const orders = pendingOrders(lost, moving);
    const whole = journals.filter(({ id }) => !ruinedIds.has(id));
    const known = new Set(this.parts.pool.connections);
    for (const process of moving) this.parts.lifecycle.launcher.move(process);
    writeOrders(reopen(this.parts, this, whole, moving, orders, new Map(), known), orders);
  }

  /** The processes that a journal is of. */
  membersOf(journal: StoredJournal): Process[] {
    const { processes } = this.parts.lifecycle;
    if (journal.realm) return [...processes.values()].filter((process) => isIn(process, journal));
    return processes.has(journal.id) ? [processes.get(journal.id)!] : [];
  }

  private file(connection: WorkerConnection, log: JournalLog, bytes: Uint8Array): void {
    const { shared = none, closed = none, replayed = none } = log;
    for (const [id, name] of shared) this.open(id, { language: languageOf(connection), name }, connection);
    const most = this.parts.options.limits.journal;
    const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const full: StoredJournal[] = [];
    for (let start = 0, end; start < bytes.length; start = end) {
      const id = words.getUint32(start, true);
      const journal = this.byId.get(id) ?? this.open(id, undefined, connection);
      end = words.getUint32(start + 4, true);
      if (journal.dropped) continue;
      const before = journal.bytes;
      journal.append(bytes, start + STRETCH_HEAD, end, words.getUint32(start + 8, true));
      this.bytes += journal.bytes - before;
      if (journal.size > most || this.bytes > most * SHARED) full.push(journal);
      else if (journal.isDueToPack) void this.folding.pack(journal, this.kindOf(journal));
    }
    for (const id of closed) this.delete(this.byId.get(id));
    for (const journal of full) if (this.byId.has(journal.id) && !journal.dropped) this.shrink(journal, connection);
    if (this.gathered) this.gathered.push(...replayed);
    else if (replayed.length) settleReplays(this.parts, this, replayed, 'after its worker was replaced');
  }

  private open(id: number, realm: SharedRealm | undefined, home: WorkerConnection): StoredJournal {
    const journal = new StoredJournal(id, realm);
    this.homes.set(journal, home);
    return this.add(journal);
  }

  private kindOf(journal: StoredJournal): object {
    return (!journal.realm && this.parts.lifecycle.processes.get(journal.id)?.record.sources[0]) || journal;
  }

  private change(journal: StoredJournal, make: () => void): void {
    if (this.byId.get(journal.id) !== journal) return;
    this.bytes -= journal.bytes;
    make();
    this.bytes += journal.bytes;
  }

  /** Folds a journal that is over a limit and, if that is not enough, gives it up. */
  private shrink(journal: StoredJournal, connection: WorkerConnection): void {
    const most = this.parts.options.limits.journal;
    if (this.folding.mayPay(this.kindOf(journal))) this.change(journal, () => journal.pack());
    const isLarge = journal.size > most;
    if (!isLarge && this.bytes <= most * SHARED) return;
    this.change(journal, () => journal.drop());
    connection.orders.write(Order.dropJournal, journal.id);
    const cause = isLarge
      ? `its journal has passed ${most} bytes`
      : `all journals together have passed ${most * SHARED} bytes, which is ${SHARED} times the limit for one`;
    const remedy = journal.realm ? '' : '. An endless script can empty its journal with restartScript()';
    for (const process of this.membersOf(journal))
      warnOf(this.parts, process, `will start from the top when a save is loaded: ${cause} (limits.journal)${remedy}`);
  }
}
