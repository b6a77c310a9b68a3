import type { Trial } from '../exercise/index.ts';
import type { Actor, Stage } from '../index.ts';
import type { Playback } from './playback.ts';

/** Milliseconds of each frame that may go on ticks, and the most real seconds that a frame counts for. */
const FRAME_BUDGET_MS = 25;
const LONGEST_FRAME = 0.1;

/** Shows a trial at a speed. It takes the same ticks as the marker does, so a slow page only makes it last longer. */
export class TrialPlayback implements Playback {
  readonly isLive = false;
  readonly stage: Stage;
  readonly beganAt: number;
  private speed = 0;
  private isLooping = false;
  private ticking: Promise<void> | undefined;

  constructor(
    private readonly trial: Trial,
    private readonly signal: AbortSignal,
    private readonly onError: (error: Error) => void,
  ) {
    this.stage = trial.stage;
    this.beganAt = trial.stage.time;
  }

  get unseen(): Actor | undefined {
    return this.trial.check;
  }

  get progress(): 'going' | 'over' {
    return this.trial.verdict ? 'over' : 'going';
  }

  play(speed: number): void {
    this.speed = speed;
    if (!this.isLooping) void this.loop();
  }

  hold(): void {
    this.speed = 0;
  }

  tick(): Promise<void> {
    return (this.ticking ??= this.trial
      .tick()
      .catch(this.onError)
      .finally(() => (this.ticking = undefined)));
  }

  private get isGoing(): boolean {
    return this.speed > 0 && !this.trial.verdict && !this.signal.aborted;
  }

  private async loop(): Promise<void> {
    this.isLooping = true;
    for (let last = performance.now(), owed = 0; this.isGoing;) {
      await new Promise(requestAnimationFrame);
      const now = performance.now();
      owed = (owed < 1 ? owed : 0) + Math.min(LONGEST_FRAME, (now - last + 1e-3) / 1000) * this.speed * 60;
      last = now;
      for (; owed >= 1 && this.isGoing && performance.now() - now < FRAME_BUDGET_MS; owed--) await this.tick();
    }
    this.isLooping = false;
  }
}
