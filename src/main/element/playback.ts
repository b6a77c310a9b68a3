import type { Actor, Stage } from '../index.ts';

/** A stage, and the way in which its time passes. */
export interface Playback {
  readonly stage: Stage;
  /** The stage's time before its first tick. */
  readonly beganAt: number;
  /** Whether a person's keys, clicks and answers go to the stage. */
  readonly isLive: boolean;
  /** `waiting` is for a person's input. */
  readonly progress: 'going' | 'waiting' | 'over';
  /** An actor whose commands and warnings are none of the viewer's business. */
  readonly unseen?: Actor;
  play(speed: number): void;
  hold(): void;
  /** Runs 1/60 s while it is held. */
  tick(): Promise<void>;
}

/** A live stage cannot keep up with more. */
const FASTEST_LIVE = 64;

export function livePlayback(stage: Stage): Playback {
  let askers: Actor[] = [];
  stage.on('ask', ({ actor }) => askers.push(actor));
  return {
    stage,
    beganAt: stage.time,
    isLive: true,
    get progress() {
      if (!stage.stats().idle) return 'going';
      askers = askers.filter(({ speech }) => speech?.answer);
      const listens = stage.heeded.has('keys') || stage.heeded.has('pointer');
      const waits =
        askers.length || stage.controlled || (listens && stage.actors.some(({ state }) => state === 'running'));
      return waits ? 'waiting' : 'over';
    },
    play(speed) {
      stage.timeScale = speed === Infinity ? FASTEST_LIVE : speed;
      stage.start();
    },
    hold: () => stage.pause(),
    tick: () => stage.advance(1 / 60),
  };
}

/** A step ends after this many ticks in which scripts have run and given no command, or after an hour of the stage's. */
const MOST_BUSY_TICKS = 600;
const MOST_TICKS = 3600 * 60;
const TURN_EVERY = 600;

/** Runs until the command under way has ended and the next one begins. While `own` are at work, only theirs count. */
export async function stepOnce(playback: Playback, own: readonly Actor[], isWanted: () => boolean): Promise<void> {
  const { stage } = playback;
  // The first tick only begins the first command.
  if (stage.time === playback.beganAt) await playback.tick();
  let hasArrived = false;
  const off = stage.on('command', ({ by }) => {
    hasArrived ||= own.includes(by) || (by !== playback.unseen && own.every(({ activity }) => activity === 'Idle'));
  });
  try {
    for (let tick = 1, busy = 0; tick <= MOST_TICKS && busy < MOST_BUSY_TICKS; tick++) {
      if (hasArrived || !isWanted() || playback.progress !== 'going') return;
      const { workerMs } = stage.stats();
      await playback.tick();
      if (stage.stats().workerMs !== workerMs) busy++;
      if (tick % TURN_EVERY === 0) await new Promise((resolve) => setTimeout(resolve));
    }
  } finally {
    off();
  }
}
