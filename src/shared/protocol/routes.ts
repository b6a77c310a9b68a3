import { check } from '../parameters.ts';
import { Mistake } from '../values/mistake.ts';
import { isRecord } from '../values/values.ts';

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** What the main thread asks of a worker for a `walkTo`. */
export interface RouteRequest {
  /** The id of the actor that walks. */
  readonly walker: number;
  readonly time: number;
  /** A point, or an actor. */
  readonly goal: Point | bigint;
  /** Solids that move are in the way too, if they are near. */
  readonly crowded?: boolean;
  /** In place of a goal, it wants to be out of the way of these actors' routes. It cannot pass the first of them. */
  readonly avoid?: readonly { readonly actor: number; readonly route: Point[] }[];
}

/** The corners of the way and its end, or nothing if there is none. */
export type RouteAnswer = Point[] | undefined | 'later' | { readonly failure: string };

/** The goal that a command's arguments give: an actor, a record with `x` and `y`, or two numbers. */
export function goalOf(command: string, [first, second]: readonly unknown[]): Point | bigint {
  if (typeof first !== 'number' && second !== undefined)
    throw new Mistake(`${command}: give x and y, or an actor, or a point, and nothing after it`);
  if (typeof first === 'bigint') return first;
  const { x, y } = isRecord(first) ? first : { x: first, y: second };
  check(command, 'y', 'number', y);
  return { x, y } as Point;
}
