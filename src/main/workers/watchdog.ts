import type { Beat } from '../../shared/protocol/messages.ts';

const CHECK_EVERY_MS = 250;
/** Counting checks, not time, means that a stall of the main thread is not blamed on a worker. */
const SILENT_CHECKS = 8;
const COMPILING_CHECKS = 80;

/** Notices a worker that has work and has stopped sending beats. */
export class Watchdog {
  /** What the worker last said it was running. */
  suspect: Beat = { beat: 0 };
  private watching = false;
  private checksLeft = 0;
  private timer: ReturnType<typeof setInterval> | undefined;

  constructor(private readonly onHang: (suspect: Beat) => void) {}

  hear(beat: Beat): void {
    this.suspect = beat;
    // What the debugger evaluates during a stop may send beats, and the stop goes on.
    if (this.checksLeft === Infinity) return;
    this.checksLeft = beat.halt ? Infinity : beat.compiling ? COMPILING_CHECKS : SILENT_CHECKS;
  }

  watch(): void {
    this.watching = true;
    this.checksLeft = Math.max(this.checksLeft, SILENT_CHECKS);
    if (this.timer !== undefined) return;
    this.timer = setInterval(() => this.check(), CHECK_EVERY_MS);
    (this.timer as { unref?: () => void }).unref?.();
  }

  /** The debugger has let the worker go on. */
  wake(): void {
    this.checksLeft = SILENT_CHECKS;
  }

  rest(): void {
    this.watching = false;
    this.checksLeft = 0;
  }

  stop(): void {
    clearInterval(this.timer);
    this.timer = undefined;
  }

  private check(): void {
    if (!this.watching) this.stop();
    else if (--this.checksLeft === 0) this.onHang(this.suspect);
  }
}
