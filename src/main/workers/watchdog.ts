import type { Beat } from '../../shared/protocol/worker-api.ts';
import { WorkClock } from '../../shared/work-clock.ts';

const CHECK_EVERY_MS = 250;
/**
 * The milliseconds of silence that a worker is allowed: after it has warned of a built-in that may
 * never return, after any other beat, and while it compiles a large source.
 */
const AFTER_WARNING_MS = 2000;
const SILENT_MS = 6000;
const COMPILING_MS = 60_000;

/**
 * Notices a worker that has work and has stopped sending beats. Silence is measured by the work
 * clock, and no gap between two checks counts for more than it should have lasted. So neither a
 * busy or sleeping machine nor a stall of the main thread is blamed on a worker.
 */
export class Watchdog {
  /** What the worker last said it was running. */
  suspect: Beat = { beat: 0 };
  private readonly clock = new WorkClock();
  private checkedAt = 0;
  private watching = false;
  private msLeft = 0;
  private timer: ReturnType<typeof setInterval> | undefined;

  constructor(private readonly onHang: (suspect: Beat) => void) {}

  hear(beat: Beat): void {
    this.suspect = beat;
    // What the debugger evaluates during a stop may send beats, and the stop goes on.
    if (this.msLeft === Infinity) return;
    this.msLeft = beat.halt ? Infinity : beat.compiling ? COMPILING_MS : beat.line ? AFTER_WARNING_MS : SILENT_MS;
  }

  watch(): void {
    this.watching = true;
    this.msLeft = Math.max(this.msLeft, SILENT_MS);
    if (this.timer !== undefined) return;
    this.timer = setInterval(() => this.check(), CHECK_EVERY_MS);
    (this.timer as { unref?: () => void }).unref?.();
  }

  /** The debugger has let the worker go on. */
  wake(): void {
    this.msLeft = SILENT_MS;
  }

  rest(): void {
    this.watching = false;
    this.msLeft = 0;
  }

  stop(): void {
    clearInterval(this.timer);
    this.timer = undefined;
  }

  private check(): void {
    if (!this.watching) return this.stop();
    const now = this.clock.now();
    this.msLeft -= Math.min(now - this.checkedAt, CHECK_EVERY_MS);
    this.checkedAt = now;
    if (this.msLeft <= 0) this.onHang(this.suspect);
  }
}
