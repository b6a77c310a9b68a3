import type { Body } from '../world/body.ts';
import type { Contacts } from '../world/contacts.ts';
import type { World } from '../world/world.ts';
import type { Action } from './action.ts';

/** No sweep is cut into more pieces than this, however many times an arc goes round. */
const MOST_PIECES = 10_000;
/** Sweeping takes up again this many seconds before a wall that is known to lie ahead. */
const LEAD = 0.001;

/** Rounds off what the arithmetic of a collision leaves, so that a body rests exactly at the wall. */
const tidy = (n: number): number => (Math.abs(n) < 1e6 ? Math.round(n * 1e9) / 1e9 : n) + 0;

/** Sweeps the actions that move bodies through solids and triggers, once a tick. */
export class Travel {
  /** Each action under way that may meet something, and the time up to which its way is known to be clear. */
  private readonly movers = new Map<Action, number>();
  private wasNeeded = 0;
  private layout = 0;

  constructor(
    private readonly world: World,
    private readonly contacts: Contacts,
    /** Ends an action that a solid has stopped. */
    private readonly stop: (action: Action, time: number, other: Body | undefined) => void,
  ) {}

  /** For a resumable save. Only a new stage's can be set. */
  get state(): { movers: [Action, number][]; needs: number; isTrusted: boolean } {
    return { movers: [...this.movers], needs: this.wasNeeded, isTrusted: this.layout === this.world.layout };
  }
  set state({ movers, needs, isTrusted }) {
    for (const [action, clear] of movers) this.movers.set(action, clear);
    this.wasNeeded = needs;
    this.layout = isTrusted ? this.world.layout : -1;
  }

  /** True once for each time that the world gains its first obstacle or its first trigger. */
  hasNewNeeds(): boolean {
    const needed = Number(this.contacts.hasTriggers) + Number(this.contacts.hasObstacles);
    return this.wasNeeded !== (this.wasNeeded = needed);
  }

  follow(action: Action, from: number, now: number): void {
    const { contacts } = this;
    if (!contacts.hasTriggers && !(action.verb.stoppable && contacts.hasObstacles)) return;
    if (this.movers.has(action)) return;
    if (!this.lookAhead(action, from, now)) this.sweep(action, from, now);
  }

  /** Sweeps the whole of a move now. All that it meets, it meets at its end. */
  leap(action: Action): void {
    const { contacts } = this;
    if (!contacts.hasTriggers && !(action.verb.stoppable && contacts.hasObstacles)) return;
    contacts.earliest = action.end;
    this.sweep(action, action.time, action.end);
    contacts.earliest = -Infinity;
    this.leave(action);
  }

  leave(action: Action): void {
    if (this.movers.size) this.movers.delete(action);
  }

  advance(from: number, now: number): void {
    const trusted = this.layout === (this.layout = this.world.layout) ? Infinity : from;
    this.movers.forEach((clear, action) => {
      const since = Math.min(clear, trusted);
      if (since < now) this.sweep(action, since, now);
    });
  }

  /** Spares a straight move its sweeps for as long as it can meet nothing. Returns whether that is past `now`. */
  private lookAhead(action: Action, from: number, now: number): boolean {
    const { contacts } = this;
    const { end, target: body } = action;
    if (end <= now || body.traits.trigger || body.traits.solid || this.world.tracks.wanders(body.slot)) return false;
    const path = contacts.pathOf(body, from, end);
    if (!contacts.isAlone(body, path)) return false;
    const hit = action.verb.stoppable && contacts.obstacle(body, path, from, end);
    const clear = hit ? from + (end - from) * hit.enter - LEAD : end;
    if (clear > now) this.movers.set(action, clear);
    return clear > now;
  }

  private sweep(action: Action, from: number, now: number): void {
    const { tracks } = this.world;
    const body = action.target;
    const to = Math.min(now, action.end);
    this.movers.set(action, to);
    if (to <= from) return action.end === action.time ? this.contacts.visit(body, to, to) : undefined;
    const share = (to - from) / (action.end - action.time);
    const pieces = tracks.wanders(body.slot) ? Math.min(MOST_PIECES, Math.ceil(tracks.pieces(body.slot) * share)) : 1;
    const timeOf = (piece: number): number => (piece < pieces ? from + ((to - from) * piece) / pieces : to);
    for (let i = 0; i < pieces; i++) if (!this.sweepStraight(action, timeOf(i), timeOf(i + 1))) return;
  }

  /** Returns whether the way was clear. */
  private sweepStraight(action: Action, from: number, to: number): boolean {
    const { contacts, world } = this;
    const body = action.target;
    const path = action.verb.stoppable && contacts.pathOf(body, from, to);
    const hit = path && contacts.obstacle(body, path, from, to);
    const until = hit ? from + (to - from) * hit.enter : to;
    contacts.visit(body, from, until);
    if (!hit) return true;
    this.movers.delete(action);
    if (world.tracks.wanders(body.slot)) world.face(body, world.tracks.heading(body.slot, until));
    world.stop(body, until, tidy(path.x + path.dx * hit.enter), tidy(path.y + path.dy * hit.enter));
    if (hit.other) contacts.emit('collide', body, hit.other, Math.max(until, contacts.earliest));
    this.stop(action, until, hit.other);
    return false;
  }
}
