import { mostBackdating } from '../../shared/protocol/worker-api.ts';

const WINDOW_MS = 500;
/** Latencies are counted by the square root of their milliseconds, in steps of a tenth. */
const BUCKETS = 2000;

/** How the last half second of live play went. Lockstep is never late, and leaves these as they were. */
export interface Pace {
  /** The mean milliseconds from one frame to the next, and those of them that the stage took on the main thread. */
  readonly frameMs: number;
  readonly mainFrameMs: number;
  readonly commandsPerSecond: number;
  /** Milliseconds from the exact end of a command to the start of its script's next one: the median, and p99. */
  readonly latencyP50Ms: number;
  readonly latencyP99Ms: number;
  /** The share of their time, from 0 to 1, that scripts stood waiting for longer than a frame. */
  readonly stalled: number;
  /** The share of the clock's time that scripts lost, and will not make up. */
  readonly lag: number;
}

/** Measures live play in windows of wall-clock time. */
export class Gauge {
  pace: Pace = {
    frameMs: 0,
    mainFrameMs: 0,
    commandsPerSecond: 0,
    latencyP50Ms: 0,
    latencyP99Ms: 0,
    stalled: 0,
    lag: 0,
  };
  /** Milliseconds of main-thread work in live ticks, in all. */
  mainMs = 0;
  /** Stage seconds that the frame loop has left out, because a frame was too long. */
  skipped = 0;
  private readonly latencies = new Uint32Array(BUCKETS);
  private opened = { at: NaN, mainMs: 0, commands: 0 };
  private frames = 0;
  private seconds = 0;
  private frameAt = 0;
  private frameSeconds = 0;
  private timeScale = 1;
  private sinceFrameMs = 0;
  /** Script seconds. A long wait is known only at its end, so what one window cannot hold goes to the next. */
  private stalled = 0;
  private lost = 0;

  /** Notes the start of a live tick of `seconds`. `commands` is the count so far, and `scripts` those alive. */
  frame(seconds: number, timeScale: number, commands: number, scripts: number): void {
    const at = (this.frameAt = performance.now());
    const elapsed = at - this.opened.at;
    if (elapsed >= WINDOW_MS) this.close(elapsed, commands, scripts);
    if (!(elapsed < WINDOW_MS)) {
      this.opened = { at, mainMs: this.mainMs, commands };
      this.frames = this.seconds = this.skipped = 0;
      this.latencies.fill(0);
    }
    this.frames++;
    this.seconds += this.frameSeconds = seconds;
    this.timeScale = timeScale;
  }

  /** Drops the open window, since live play has stopped for now. */
  rest(): void {
    this.opened.at = NaN;
  }

  /** Gives the wall clock, once for many calls of `resumed`. */
  at(now: number): void {
    this.sinceFrameMs = now - this.frameAt;
  }

  /** Notes that a script's next command starts this many stage seconds after its last one ended. */
  resumed(late: number): void {
    if (!(this.opened.at >= 0)) return;
    if (late < 0) late = 0;
    const ms = (late * 1000) / this.timeScale + this.sinceFrameMs;
    this.latencies[Math.min(BUCKETS - 1, Math.round(Math.sqrt(ms) * 10))]++;
    if (late > this.frameSeconds) this.stalled += late - this.frameSeconds;
    if (late > mostBackdating) this.lost += late - mostBackdating;
  }

  private close(elapsed: number, commands: number, scripts: number): void {
    const { opened, frames, seconds, skipped, latencies } = this;
    const total = latencies.reduce((sum, count) => sum + count);
    const latency = (share: number): number => {
      let left = total * share;
      return latencies.findIndex((count) => (left -= count) <= 0) ** 2 / 100;
    };
    const span = seconds * scripts;
    const [stalled, lost] = [Math.min(span, this.stalled), Math.min(span, this.lost)];
    this.stalled = total ? this.stalled - stalled : 0;
    this.lost = total ? this.lost - lost : 0;
    this.pace = {
      frameMs: elapsed / frames,
      mainFrameMs: (this.mainMs - opened.mainMs) / frames,
      commandsPerSecond: ((commands - opened.commands) * 1000) / elapsed,
      latencyP50Ms: latency(0.5),
      latencyP99Ms: latency(0.99),
      stalled: stalled / span || 0,
      lag: ((lost / scripts || 0) + skipped) / (seconds + skipped) || 0,
    };
  }
}
