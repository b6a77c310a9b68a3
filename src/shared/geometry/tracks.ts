import { cosDegrees, normalHeading, sinDegrees } from './angles.ts';
import { easings } from './easings.ts';
import { type Torus, within } from './torus.ts';

// A slot holds an actor's current stretch of motion, not a sample of it. Its pose at any time is
// worked out on demand, so nothing is done per actor per frame, and a worker's copy needs news
// only when a command starts or is cut short. Outside its stretch an actor rests at the near end.
// On a torus a stretch starts within the world, and may end beyond an edge.

const FROM = 0; // x, y; for an arc, those of its centre
const TO = 2; // x, y
const CONTROL = 4; // a curve's x and y; for a straight path, STRAIGHT and an index into `easings`; or ROUND and an arc's degrees
const MOVE_START = 6;
const MOVE_END = 7;
const HEADING = 8; // where the turn ends
const SPIN = 9;
const TURN_START = 10;
const TURN_END = 11;
const SPEED = 12;
const TURN_SPEED = 13;
const FREE_AT = 14; // the position, the heading

const STRAIGHT = Infinity;
const ROUND = -Infinity;
const ARC = -2;
/** A curve or an eased move is taken as this many straight pieces, and an arc as one for each few degrees. */
const PIECES = 32;
const DEGREES_A_PIECE = 3;

/** The move fills one line of the processor's cache, and the rest another. */
const TRACK_SIZE = 16;
const FIRST_SLOTS = 64;
export const CURVE = -1;
/** A sum of durations may miss a tick's time by a rounding error; within this, it has been reached. */
export const EPSILON = 1e-9;

/** Hears of each change of a path, before it is made. */
export interface Tracer {
  /** The stretch is about to be replaced. Unless it was `cut`, it was followed to its end. */
  leave(slot: number): void;
  /** The stretch ends early, at this time and point. */
  cut(slot: number, time: number, x: number, y: number): void;
  /** A stretch that was cut is taken up again. */
  resume(slot: number): void;
  close(slot: number, time: number): void;
}

/** The motion of every actor, in one typed array. */
export class Tracks {
  tracer: Tracer | undefined = undefined;
  private data = new Float64Array(TRACK_SIZE * FIRST_SLOTS);

  constructor(readonly torus?: Torus) {}

  /** Gives back the room of all its slots, when none is in use. */
  clear(): void {
    if (this.data.length > TRACK_SIZE * FIRST_SLOTS) this.data = new Float64Array(TRACK_SIZE * FIRST_SLOTS);
  }

  private reserve(slot: number): void {
    if ((slot + 1) * TRACK_SIZE <= this.data.length) return;
    const grown = new Float64Array(Math.max((slot + 1) * TRACK_SIZE, this.data.length * 2));
    grown.set(this.data);
    this.data = grown;
  }

  /** Puts a new actor at rest in `slot`. */
  open(slot: number, x: number, y: number, heading: number, speed: number, turnSpeed: number): void {
    this.reserve(slot);
    const { data } = this;
    const at = slot * TRACK_SIZE;
    data[at + TO] = within(this.torus, 0, x);
    data[at + TO + 1] = within(this.torus, 1, y);
    data[at + CONTROL] = STRAIGHT;
    data[at + CONTROL + 1] = data[at + SPIN] = data[at + FREE_AT] = data[at + FREE_AT + 1] = 0;
    data[at + MOVE_START] = data[at + MOVE_END] = data[at + TURN_START] = data[at + TURN_END] = -Infinity;
    data[at + HEADING] = normalHeading(heading);
    data[at + SPEED] = speed;
    data[at + TURN_SPEED] = turnSpeed;
  }

  /** When the last actions that drove these ended, or will: 1 for the position, plus 2 for the heading. */
  freeAt(slot: number, properties: number): number {
    const at = slot * TRACK_SIZE + FREE_AT;
    return Math.max(properties & 1 ? this.data[at] : 0, properties & 2 ? this.data[at + 1] : 0);
  }

  setFreeAt(slot: number, properties: number, time: number): void {
    if (properties & 1) this.data[slot * TRACK_SIZE + FREE_AT] = time;
    if (properties & 2) this.data[slot * TRACK_SIZE + FREE_AT + 1] = time;
  }

  /** x for axis 0, y for axis 1. */
  position(slot: number, axis: number, time: number): number {
    return within(this.torus, axis, this.unwrapped(slot, axis, time));
  }

  /** As `position`, but running on past the edges of a torus. */
  unwrapped(slot: number, axis: number, time: number): number {
    const { data } = this;
    const at = slot * TRACK_SIZE;
    return time + EPSILON >= data[at + MOVE_END]
      ? data[at + TO + axis]
      : this.along(slot, axis, this.share(slot, time));
  }

  /** How much of the stretch's time has gone, from 0 to 1. */
  share(slot: number, time: number): number {
    const start = this.data[slot * TRACK_SIZE + MOVE_START];
    const end = this.data[slot * TRACK_SIZE + MOVE_END];
    return time + EPSILON >= end ? 1 : time <= start ? 0 : (time - start) / (end - start);
  }

  /** As `unwrapped`, when the share `t` of the stretch's time has gone. */
  along(slot: number, axis: number, t: number): number {
    const { data } = this;
    const at = slot * TRACK_SIZE;
    const from = data[at + FROM + axis];
    const to = data[at + TO + axis];
    const shape = this.shape(slot);
    if (shape >= 0) return from + (to - from) * (shape === 0 ? t : easings[shape](t));
    if (shape === CURVE) return (1 - t) * (1 - t) * from + 2 * t * (1 - t) * data[at + CONTROL + axis] + t * t * to;
    const back = data[at + CONTROL + 1] * (t - 1);
    const across = data[at + TO + 1 - axis] - data[at + FROM + 1 - axis];
    return from + (to - from) * cosDegrees(back) + (axis ? across : -across) * sinDegrees(back);
  }

  /** How many straight pieces stand for the stretch. */
  pieces(slot: number): number {
    const shape = this.shape(slot);
    if (shape !== ARC) return shape ? PIECES : 1;
    return Math.ceil(Math.abs(this.data[slot * TRACK_SIZE + CONTROL + 1]) / DEGREES_A_PIECE);
  }

  heading(slot: number, time: number): number {
    const { data } = this;
    const at = slot * TRACK_SIZE;
    const start = data[at + TURN_START];
    const end = data[at + TURN_END];
    if (time + EPSILON >= end) return data[at + HEADING];
    const left = time <= start ? 1 : (end - time) / (end - start);
    return normalHeading(data[at + HEADING] - data[at + SPIN] * left);
  }

  /** One part of an actor's motion, by its field's name. */
  read(slot: number, field: 'x' | 'y' | 'heading' | 'speed' | 'turnSpeed', time: number): number {
    if (field === 'x' || field === 'y') return this.position(slot, field === 'x' ? 0 : 1, time);
    return field === 'heading' ? this.heading(slot, time) : this[field](slot);
  }

  speed(slot: number): number {
    return this.data[slot * TRACK_SIZE + SPEED];
  }

  turnSpeed(slot: number): number {
    return this.data[slot * TRACK_SIZE + TURN_SPEED];
  }

  /** When the position comes to rest. */
  arrival(slot: number): number {
    return this.data[slot * TRACK_SIZE + MOVE_END];
  }

  /** Whether it was put where it is, with no move or turn, so that its pose is the same at any time. */
  isPlaced(slot: number): boolean {
    return this.arrival(slot) === -Infinity && this.data[slot * TRACK_SIZE + TURN_END] === -Infinity;
  }

  /** Whether the path may bend or double back, so that its ends do not tell where it went. */
  wanders(slot: number): boolean {
    return this.shape(slot) !== 0;
  }

  /** Writes the left, top, right and bottom of all that the stretch can reach. */
  bounds(slot: number, out: Float64Array): void {
    const { data } = this;
    const at = slot * TRACK_SIZE;
    const shape = this.shape(slot);
    for (let axis = 0; axis < 2; axis++) {
      const to = data[at + TO + axis];
      const from = data[at + MOVE_END] === -Infinity ? to : data[at + FROM + axis];
      // An easing may overshoot by a tenth, and a curve stays within its three points.
      const third = shape === CURVE ? data[at + CONTROL + axis] : shape ? to + (to - from) * 0.11 : to;
      out[axis] = Math.min(from, to, third);
      out[axis + 2] = Math.max(from, to, third);
      if (shape === ARC) {
        const radius = Math.hypot(data[at + TO] - data[at + FROM], data[at + TO + 1] - data[at + FROM + 1]);
        [out[axis], out[axis + 2]] = [from - radius, from + radius];
      }
      if (!this.torus) continue;
      // A stretch that crosses an edge is on both sides of the world.
      const size = axis ? this.torus.height : this.torus.width;
      if (out[axis] < 0 || out[axis + 2] >= size) [out[axis], out[axis + 2]] = [0, size];
    }
  }

  setSpeeds(slot: number, speed: number, turnSpeed: number): void {
    this.data[slot * TRACK_SIZE + SPEED] = speed;
    this.data[slot * TRACK_SIZE + TURN_SPEED] = turnSpeed;
  }

  /** Starts a stretch from where the last one ended. */
  glide(slot: number, x: number, y: number, start: number, end: number, shape = 0, cx = 0, cy = 0): void {
    this.tracer?.leave(slot);
    const { data } = this;
    const at = slot * TRACK_SIZE;
    data[at + FROM] = within(this.torus, 0, data[at + TO]);
    data[at + FROM + 1] = within(this.torus, 1, data[at + TO + 1]);
    data[at + TO] = x;
    data[at + TO + 1] = y;
    data[at + CONTROL] = shape === CURVE ? cx : STRAIGHT;
    data[at + CONTROL + 1] = shape === CURVE ? cy : shape;
    data[at + MOVE_START] = start;
    data[at + MOVE_END] = end;
  }

  /** Makes the stretch that `glide` has just begun an arc round a centre. */
  bend(slot: number, centreX: number, centreY: number, degrees: number): void {
    this.data.set([centreX, centreY], slot * TRACK_SIZE + FROM);
    this.data.set([ROUND, degrees], slot * TRACK_SIZE + CONTROL);
  }

  /** Squeezes the move (1), the turn (2) or both into this span, if they would go on past its end. */
  hasten(slot: number, properties: number, start: number, end: number): void {
    const { data } = this;
    const at = slot * TRACK_SIZE;
    if (properties & 1 && data[at + MOVE_END] > end) [data[at + MOVE_START], data[at + MOVE_END]] = [start, end];
    if (properties & 2 && data[at + TURN_END] > end) [data[at + TURN_START], data[at + TURN_END]] = [start, end];
  }

  /** Rests at a point, whatever the time. */
  place(slot: number, x: number, y: number): void {
    this.glide(slot, within(this.torus, 0, x), within(this.torus, 1, y), -Infinity, -Infinity);
  }

  /** Turns through `degrees`, ending at the heading `to`. */
  spin(slot: number, to: number, degrees: number, start: number, end: number): void {
    const at = slot * TRACK_SIZE;
    this.data[at + HEADING] = normalHeading(to);
    this.data[at + SPIN] = degrees;
    this.data[at + TURN_START] = start;
    this.data[at + TURN_END] = end;
  }

  /** Rests at a heading, whatever the time. */
  face(slot: number, heading: number): void {
    this.spin(slot, heading, 0, -Infinity, -Infinity);
  }

  copy(slot: number): Float64Array {
    return this.data.slice(slot * TRACK_SIZE, (slot + 1) * TRACK_SIZE);
  }

  /** Gives a slot the numbers of a `copy`. */
  restore(slot: number, copy: ArrayLike<number>): void {
    this.reserve(slot);
    this.data.set(copy, slot * TRACK_SIZE);
  }

  /** Takes up the copied move again, `delay` seconds later than it was. */
  resumeGlide(slot: number, copy: Float64Array, delay: number): void {
    this.tracer?.resume(slot);
    const at = slot * TRACK_SIZE;
    this.data.set(copy.subarray(FROM, HEADING), at);
    this.data[at + MOVE_START] += delay;
    this.data[at + MOVE_END] += delay;
  }

  /** Takes up the copied turn again, `delay` seconds later than it was. */
  resumeSpin(slot: number, copy: Float64Array, delay: number): void {
    this.spin(slot, copy[HEADING], copy[SPIN], copy[TURN_START] + delay, copy[TURN_END] + delay);
  }

  /** An index into `easings`, CURVE or ARC. */
  private shape(slot: number): number {
    const at = slot * TRACK_SIZE + CONTROL;
    return this.data[at] === STRAIGHT ? this.data[at + 1] : this.data[at] === ROUND ? ARC : CURVE;
  }
}
