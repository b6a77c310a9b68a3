import type { Point } from '../../shared/protocol/routes.ts';

/** The state of one `walkTo`. It is plain data, which a save can hold, and an actor in it is its id. */
export interface Walk {
  readonly goal: Point | bigint;
  /**
   * What its present leg is for.
   * - `planning`: it rests until a worker answers.
   * - `going`: it follows `route`.
   * - `waiting`: it rests, and then goes on along `route`.
   * - `aside`: it has stepped aside, and rests until `givingWayTo` has passed.
   */
  phase: 'planning' | 'going' | 'waiting' | 'aside';
  /**
   * What it last asked for: a way round what stands, a better one than it has, one round all that is near,
   * or a place to step aside.
   */
  asked: 'plain' | 'better' | 'crowded' | 'aside';
  /** Numbers the questions, so that a late answer is not taken for the latest. */
  question: number;
  /** The points still to come to. */
  route: Point[];
  /** Where the goal was when the route was asked for. */
  aim: Point;
  /** A solid has cut its present leg short. */
  stopped: boolean;
  /** The actor that last stopped it, until it has gone a whole leg. */
  blocker: bigint | undefined;
  /** How often it has been stopped since it last came nearer, and how far it had to go then. */
  bumps: number;
  nearest: number;
  /** The walker that it is making room for, and the one that asked it to, which may itself be making room. */
  givingWayTo: bigint | undefined;
  pusher: bigint | undefined;
  /** While it is aside: how far off the other was when it last looked, and how often it has looked. */
  gap: number;
  looks: number;
  /** A way has opened or closed since its route was found. */
  outdated?: boolean;
  /** How often the way has closed ahead of it. */
  closings?: number;
}

export const newWalk = (goal: Point | bigint): Walk => ({
  goal,
  phase: 'planning',
  asked: 'plain',
  question: 0,
  route: [],
  aim: { x: 0, y: 0 },
  stopped: false,
  blocker: undefined,
  bumps: 0,
  nearest: Infinity,
  givingWayTo: undefined,
  pusher: undefined,
  gap: Infinity,
  looks: 0,
});

export const distance = (a: Point, b: Point): number =>
  Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));

export const lengthOf = (from: Point, route: readonly Point[]): number =>
  route.reduce((sum, to, index) => sum + distance(index ? route[index - 1] : from, to), 0);
