import { headingAlong } from '../../shared/geometry/angles.ts';
import { defaultTileSize } from '../../shared/geometry/level.ts';
import { Order } from '../../shared/protocol/messages.ts';
import { goalOf, type Point, type RouteAnswer } from '../../shared/protocol/routes.ts';
import { mostBackdating } from '../../shared/protocol/worker-api.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import type { Value } from '../../shared/values/values.ts';
import { type Action, Hold, type Verb } from '../actions/action.ts';
import type { Actions } from '../actions/actions.ts';
import type { ActorRecord, Process } from '../actors/actor-record.ts';
import type { Capability } from '../capabilities/capability.ts';
import type { Body } from '../world/body.ts';
import type { World } from '../world/world.ts';
import { type Box, mayCutThrough, runsInto } from './barriers.ts';
import { distance, lengthOf, newWalk, type Walk } from './walk.ts';

/** A walker that rests, or follows an actor, looks about it this often, in seconds. */
const GLANCE = 0.25;
const TICK = 1 / 60;
/** No leg is longer than this many tiles, since a solid is indexed by all that its leg covers. */
const LEG_TILES = 8;
/** A walker gives up when it has been stopped this often without coming a tile nearer. */
const MOST_BUMPS = 40;
/** Waiting for one who goes first counts as this much of a stop. */
const DEFERRING = 1 / 8;
/** After this many stops, a walker no longer tries to go round others, and asks them to make room. */
const DETOURS = 3;
/** One that has stepped aside goes on after this many glances, whoever has not passed. */
const MOST_LOOKS = 40;
/** Once its way has closed this often, a walker takes no short cut, or a door that flaps would keep it turning. */
const MOST_LURES = 2;

const walkOf = (action: Action): Walk => action.memo as Walk;
const idOf = (action: Action): bigint => BigInt(action.target.id);
const routeOf = (action: Action): { actor: number; route: Point[] } => ({
  actor: action.target.id,
  route: [...walkOf(action).route],
});

/**
 * `walkTo`. A walk is one action of many legs, and the worker of the script that gave it finds its routes.
 * A method that returns a number has begun a leg of that many seconds. One that returns nothing has ended the walk.
 *
 * When two walkers meet, the younger waits and the older goes round. If there is no way round, the younger
 * steps aside, and so do those behind it; if it cannot, the older does; and if neither can, they give up.
 */
export class Walking implements Capability<'walking'> {
  readonly verbs: Record<'walkTo', Verb> = {
    walkTo: {
      holds: Hold.position | Hold.heading,
      stoppable: true,
      label: (args) => `Walking to ${this.describe(goalOf('walkTo', args))}`,
      begin: (action) => {
        const walk = (action.memo = newWalk(goalOf('walkTo', action.args)));
        const { x, y } = typeof walk.goal === 'bigint' ? walk.aim : walk.goal;
        if (Math.abs(x) + Math.abs(y) > 1e12) throw new Mistake('walkTo: that is too far to go');
        this.world.setStatus(action.target, { walking: true });
        this.walks.add(action);
        return this.ask(action, 'plain');
      },
      // A question that is still on its way is saved with the orders. An answer that has come is not, and is asked for again.
      save: (action) => {
        const isAsking = this.unanswered.has(action) && !this.answers.some(([answered]) => answered === action);
        return [walkOf(action), isAsking] as unknown as Value;
      },
      resume: (action) => {
        const [walk, isAsking] = action.memo as [Walk, boolean];
        action.memo = walk;
        this.walks.add(action);
        if (walk.outdated) this.outdated.add(action);
        if (isAsking) this.unanswered.add(action);
        this.world.setStatus(action.target, { walking: true });
      },
      stopped(action, other) {
        Object.assign(walkOf(action), { stopped: true, blocker: other && BigInt(other.id) });
      },
      next: (action) => this.next(action, action.end),
      end: (action) => {
        for (const set of [this.walks, this.outdated, this.unanswered]) set.delete(action);
        this.world.setStatus(action.target, { walking: false });
      },
    },
  };
  private readonly walks = new Set<Action>();
  private readonly outdated = new Set<Action>();
  private readonly unanswered = new Set<Action>();
  private answers: [Action, question: number, RouteAnswer][] = [];

  constructor(
    private readonly world: World,
    private readonly actions: Actions,
    private readonly records: ReadonlyMap<number, ActorRecord>,
  ) {
    world.onBarrier = (barrier, closed) => this.notice(barrier, closed);
  }

  /** Takes a worker's answer. It is acted on when the queues have been served. */
  hear(process: Process, ticket: number, question: number, answer: RouteAnswer): void {
    const action = process.record.own.find((own) => own.ticket === ticket && own.caller === process);
    if (action) this.answers.push([action, question, answer]);
  }

  /** An answer can come when no queue is being served, as it does for a setup script. */
  tick(): void {
    this.drained();
  }

  drained(): void {
    const { actions, answers } = this;
    if (this.outdated.size) this.reconsider();
    if (!answers.length) return;
    this.answers = [];
    // The order must not depend on which worker answered first.
    for (const [action, question, answer] of answers.sort(([a], [b]) => a.sequence - b.sequence)) {
      if (!this.unanswered.has(action) || question !== walkOf(action).question) continue;
      this.unanswered.delete(action);
      if (action.state !== 'running') continue;
      const time = Math.max(action.time, actions.now - mostBackdating);
      if (answer === 'later') actions.leg(action, actions.now, TICK);
      else if (answer && 'failure' in answer) actions.finish(action, time, true, answer.failure);
      else this.carryOn(action, time, this.follow(action, time, answer));
    }
    actions.finishDue();
  }

  /** Marks the walks that a tile or a solid actor, which has just come or gone, may bear on. */
  private notice(barrier: Body | number, closed: boolean): void {
    const isTile = typeof barrier === 'number';
    const box = isTile ? this.tileBox(barrier) : this.boxOf(barrier);
    for (const action of this.walks) {
      const { target } = action;
      const walk = walkOf(action);
      const { closings = 0, route } = walk;
      if (walk.outdated || walk.phase !== 'going' || closings >= (closed ? MOST_BUMPS : MOST_LURES)) continue;
      if (!isTile && (barrier === target || barrier.traits.space !== target.traits.space)) continue;
      if (!(closed ? runsInto : mayCutThrough)(this.boxOf(target), route, box)) continue;
      Object.assign(walk, { outdated: true, closings: closings + Number(closed) });
      this.outdated.add(action);
    }
  }

  /** Has each marked walker ask for a better way. One that is paused keeps its mark. */
  private reconsider(): void {
    for (const action of [...this.outdated].sort((a, b) => a.sequence - b.sequence)) {
      if (action.state !== 'running') continue;
      const walk = walkOf(action);
      this.outdated.delete(action);
      walk.outdated = false;
      if (walk.phase !== 'going' || walk.stopped || walk.givingWayTo) continue;
      this.actions.leg(action, this.stand(action, this.actions.now), this.ask(action, 'better'));
    }
  }

  private get tile(): number {
    return this.world.level?.tileWidth ?? defaultTileSize;
  }

  private carryOn(action: Action, time: number, seconds: number | undefined): void {
    if (seconds === undefined) this.actions.finish(action, time, false, action.result);
    else this.actions.leg(action, time, seconds);
  }

  private next(action: Action, time: number): number | undefined {
    const walk = walkOf(action);
    const { stopped, phase, goal } = walk;
    walk.stopped = false;
    if (typeof goal === 'bigint') {
      const target = this.recordOf(goal);
      if (!target) return this.end(action, false);
      const strayed = distance(this.placeOf(target, time), walk.aim);
      if ((stopped && walk.blocker === goal) || (strayed && this.reaches(action.target as ActorRecord, target, time)))
        return this.end(action, true);
      const left = lengthOf(this.placeOf(action.target), walk.route);
      if (phase === 'going' && !stopped && !walk.givingWayTo && strayed > left / 8 + 1e-6) {
        walk.nearest = Infinity;
        return this.ask(action, 'plain');
      }
    }
    if (stopped) return this.bump(action, time);
    if (phase === 'planning') return this.unanswered.has(action) ? GLANCE : this.ask(action, walk.asked);
    if (phase === 'aside') return this.standAside(action, time);
    if (phase === 'going') walk.blocker = undefined;
    return this.go(action, time);
  }

  private ask(action: Action, asked: Walk['asked']): number {
    const walk = walkOf(action);
    const { now } = this.actions;
    const other = asked === 'aside' ? this.walkerOf(walk.givingWayTo) : undefined;
    if (!other) walk.givingWayTo = undefined;
    walk.asked = asked === 'aside' && !other ? 'plain' : asked;
    walk.phase = 'planning';
    const target = typeof walk.goal === 'bigint' && this.recordOf(walk.goal);
    if (target) walk.aim = this.placeOf(target, now);
    this.unanswered.add(action);
    (action.caller as Process).order(Order.route, action.ticket, ++walk.question, {
      walker: action.target.id,
      time: now,
      goal: walk.goal,
      crowded: asked === 'crowded',
      avoid: other && [...new Set([this.walkerOf(walk.pusher) ?? other, other])].map(routeOf),
    });
    return GLANCE;
  }

  /** Acts on a worker's answer. */
  private follow(action: Action, time: number, route: Point[] | undefined): number | undefined {
    const walk = walkOf(action);
    if (route) {
      walk.route = route;
      return this.go(action, time);
    }
    if (walk.asked === 'better') {
      // The way may be open again by the time that it comes there.
      walk.aim = walk.route.at(-1)!;
      return this.go(action, time);
    }
    if (walk.asked === 'plain') return this.end(action, false);
    if (walk.asked === 'crowded') return this.push(action, time);
    const leader = this.walkerOf(walk.givingWayTo);
    const wasAskedByIt = walk.pusher === walk.givingWayTo;
    walk.givingWayTo = undefined;
    if (leader && wasAskedByIt) {
      // It is the older, and so the younger has had no room either.
      if (leader.target.serial > action.target.serial) return this.end(action, false);
      this.makeGiveWay(leader, action, time);
    }
    return this.askLater(action);
  }

  /** Starts the next leg along the route. */
  private go(action: Action, time: number): number | undefined {
    const { world } = this;
    const walk = walkOf(action);
    const body = action.target;
    const from = this.placeOf(body);
    while (walk.route.length && distance(from, walk.route[0]) < 1e-6) walk.route.shift();
    if (!walk.route.length) {
      if (!walk.givingWayTo) return this.end(action, true);
      Object.assign(walk, { phase: 'aside', gap: Infinity, looks: 0 });
      return GLANCE;
    }
    const [to] = walk.route;
    const [dx, dy, length] = [to.x - from.x, to.y - from.y, distance(from, to)];
    const speed = world.tracks.speed(body.slot);
    const share = (typeof walk.goal === 'bigint' ? speed * GLANCE : this.tile * LEG_TILES) / length;
    const seconds = (length * Math.min(1, share)) / speed;
    walk.phase = 'going';
    world.face(body, headingAlong(dx, dy));
    if (share < 1) world.glide(body, from.x + dx * share, from.y + dy * share, time, time + seconds);
    else world.glide(body, to.x, to.y, time, time + seconds);
    return seconds;
  }

  private bump(action: Action, time: number): number | undefined {
    const walk = walkOf(action);
    const left = lengthOf(this.placeOf(action.target), walk.route);
    if (!walk.givingWayTo && left < walk.nearest - this.tile) [walk.bumps, walk.nearest] = [0, left];
    const other = this.walkerOf(walk.blocker);
    const defers = !!other && this.defers(action, other);
    if ((walk.bumps += defers ? DEFERRING : 1) > MOST_BUMPS) return this.end(action, false);
    // One that defers looks for another way only now and then.
    if (defers ? !Number.isInteger(walk.bumps) : !other && walk.bumps % DETOURS === 0) return this.wait(action);
    if (defers || !other) return this.ask(action, walk.givingWayTo ? 'aside' : 'crowded');
    return walk.givingWayTo || walk.bumps > DETOURS ? this.push(action, time) : this.ask(action, 'crowded');
  }

  /** The older walker goes first, and one that makes room for another has that one's rank. */
  private defers(action: Action, other: Action): boolean {
    const [own, its] = [action, other].map((each) => (this.recordOf(walkOf(each).givingWayTo) ?? each.target).serial);
    const { givingWayTo, pusher } = walkOf(action);
    return own === its ? givingWayTo === idOf(other) || pusher === idOf(other) : its < own;
  }

  /** Asks the walker that has stopped this one to make room, unless it is on its way already. */
  private push(action: Action, time: number): number {
    const other = this.walkerOf(walkOf(action).blocker);
    // If what stopped it stands still and shuts the only way, a plain search will say so.
    if (!other) return this.askLater(action);
    const { phase, blocker, stopped } = walkOf(other);
    const isMoving = phase === 'planning' || (phase === 'going' && !stopped && !blocker);
    if (!isMoving && !this.defers(action, other)) this.makeGiveWay(other, action, time);
    return this.wait(action);
  }

  private wait(action: Action): number {
    walkOf(action).phase = 'waiting';
    return GLANCE;
  }

  private askLater(action: Action): number {
    Object.assign(walkOf(action), { phase: 'planning', asked: 'plain' });
    return GLANCE;
  }

  private standAside(action: Action, time: number): number {
    const walk = walkOf(action);
    const other = this.walkerOf(walk.givingWayTo);
    const gap = other ? distance(this.placeOf(other.target, time), this.placeOf(action.target)) : Infinity;
    const hasPassed = gap > walk.gap && gap > this.tile;
    walk.gap = gap;
    if (other && !hasPassed && ++walk.looks < MOST_LOOKS) return GLANCE;
    walk.givingWayTo = undefined;
    return this.ask(action, 'plain');
  }

  /** Has a walker stop where it is, and look for a place out of another's way. */
  private makeGiveWay(action: Action, pusher: Action, time: number): void {
    const givingWayTo = walkOf(pusher).givingWayTo ?? idOf(pusher);
    const at = this.stand(action, time);
    Object.assign(walkOf(action), { givingWayTo, pusher: idOf(pusher), stopped: false, blocker: undefined });
    this.actions.leg(action, at, this.ask(action, 'aside'));
  }

  /** Cuts the present leg short. Returns the time within it at which the walker has stopped. */
  private stand(action: Action, time: number): number {
    const at = Math.min(Math.max(time, action.time), action.end);
    const { x, y } = this.placeOf(action.target, at);
    this.world.stop(action.target, at, x, y);
    return at;
  }

  private end(action: Action, arrived: boolean): undefined {
    action.result = arrived;
    return undefined;
  }

  /** Whether the walker has caught up with an actor that moves. */
  private reaches(walker: ActorRecord, target: ActorRecord, time: number): boolean {
    const [from, to] = [this.placeOf(walker), this.placeOf(target, time)];
    const slack = this.tile / 4;
    return (
      Math.abs(from.x - to.x) <= (walker.traits.width + target.traits.width) / 2 + slack &&
      Math.abs(from.y - to.y) <= (walker.traits.height + target.traits.height) / 2 + slack
    );
  }

  private placeOf({ slot }: Body, time = Infinity): Point {
    const { tracks } = this.world;
    return { x: tracks.position(slot, 0, time), y: tracks.position(slot, 1, time) };
  }

  private boxOf(body: Body): Box {
    return { ...this.placeOf(body, this.actions.now), width: body.traits.width, height: body.traits.height };
  }

  private tileBox(index: number): Box {
    const { left, top, columns, tileWidth: width, tileHeight: height } = this.world.level!;
    const [col, row] = [left + (index % columns), top + Math.floor(index / columns)];
    return { x: (col + 0.5) * width, y: (row + 0.5) * height, width, height };
  }

  private recordOf(id: bigint | undefined): ActorRecord | undefined {
    return this.records.get(Number(id));
  }

  /** The walk that this actor is on, if it is. */
  private walkerOf(id: bigint | undefined): Action | undefined {
    const record = this.recordOf(id);
    const isWalk = ({ verb, state }: Action): boolean => verb === this.verbs.walkTo && state === 'running';
    return record?.walking ? this.actions.on(record).find(isWalk) : undefined;
  }

  private describe(goal: Point | bigint): string {
    if (typeof goal === 'bigint') return this.recordOf(goal)?.name ?? 'an actor';
    return `${Number(goal.x.toFixed(2))}, ${Number(goal.y.toFixed(2))}`;
  }
}
