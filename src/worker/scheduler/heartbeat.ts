import type { Place } from '../../shared/values/mistake.ts';
import type { Beat, Request } from '../../shared/protocol/worker-api.ts';

const BEAT_EVERY_MS = 100;
/** A message per script is too dear for a crowd, so only an exchange with few orders announces them, up to this many. */
const ANNOUNCEMENTS = 32;
const FEW_ORDERS = 512;
/** The clock is read once in this many small pieces of work. */
const CLOCK_EVERY = 16;
/** A source of more characters than this may take seconds to compile. */
const LARGE_SOURCE = 20_000;

/**
 * The worker's half of the watchdog. A worker stuck in a built-in cannot be asked anything, so it
 * says beforehand whose script it runs. The last beat always names the running process, or 0.
 */
export class Heartbeat {
  private announced = 0;
  private announcedLine = 0;
  private left = 0;
  private lastBeat = 0;
  private calls = 0;

  constructor(private readonly post: (beat: Beat) => void) {}

  beginExchange({ careful, orders }: Request): void {
    this.left = careful ? Infinity : orders.numbers.length > FEW_ORDERS ? 0 : ANNOUNCEMENTS;
    this.lastBeat = performance.now();
  }

  /** Called before each run of a script. */
  enter(process: number): void {
    if (process === this.announced) return;
    if (this.left-- > 0) this.send(process);
    else if (this.announced) this.send(0);
    else this.count();
  }

  /** Called for each small piece of work, so that a long run of them is not silent. */
  count(): void {
    if (++this.calls % CLOCK_EVERY === 0) this.beat(this.announced);
  }

  /** Called every so often by a script that is running. Returns the wall clock. */
  beat(process: number): number {
    const now = performance.now();
    if (now - this.lastBeat > BEAT_EVERY_MS) {
      this.lastBeat = now;
      this.send(process);
    }
    return now;
  }

  warn(process: number, place: Place): void {
    if (process !== this.announced || place.line !== this.announcedLine) this.send(process, place);
  }

  /** Called before each source is compiled. */
  compiling(length: number): void {
    if (length > LARGE_SOURCE) this.post({ beat: this.announced, compiling: true });
    else this.beat(this.announced);
  }

  private send(process: number, place?: Place): void {
    this.announced = process;
    this.announcedLine = place?.line ?? 0;
    this.post({ beat: process, file: place?.file, line: place?.line });
  }
}
