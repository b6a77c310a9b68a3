import type { Stage } from '../index.ts';
import { livePlayback, type Playback } from './playback.ts';

/** A frame asks for at most this many real seconds' worth, and runs ticks for at most this long. */
const LONGEST_FRAME = 0.1;

/**
 * Plays a stage with parameters or fields in lockstep, at the clock's pace. Live, a slow machine would
 * give some agents fewer turns than others. Here it only slows the whole model, which gives what `stagecue run` does.
 */
export function modelPlayback(stage: Stage, signal: AbortSignal, onError: (error: Error) => void): Playback {
  let speed = 0;
  let isLooping = false;
  signal.addEventListener('abort', () => (speed = 0));
  const loop = async (): Promise<void> => {
    isLooping = true;
    for (let last = performance.now(), owed = 0; speed;) {
      await new Promise(requestAnimationFrame);
      const now = performance.now();
      owed = Math.min(owed + ((now - last) / 1000) * speed, Math.max(1 / 60, LONGEST_FRAME * speed));
      last = now;
      for (; speed && !stage.paused && owed >= 1 / 60 && performance.now() - now < LONGEST_FRAME * 1000; owed -= 1 / 60)
        await stage.advance(1 / 60);
    }
    isLooping = false;
  };
  return Object.assign(livePlayback(stage), {
    play(wanted: number): void {
      speed = Math.min(wanted, Number.MAX_SAFE_INTEGER);
      stage.resume();
      if (!isLooping) loop().catch((error: Error) => signal.aborted || onError(error));
    },
    hold(): void {
      speed = 0;
      stage.pause();
    },
  });
}
