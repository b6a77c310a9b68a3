import { tileAt } from '../../shared/geometry/level.ts';
import { SpatialIndex } from '../../shared/geometry/spatial-index.ts';
import { areaOf, cross, type Crossing, firstHit, hitBox, hitTiles, type Path } from '../../shared/geometry/sweep.ts';
import { imagesOf } from '../../shared/geometry/torus.ts';
import type { Body } from './body.ts';
import type { World } from './world.ts';

export type Contact = 'collide' | 'enter' | 'leave';
export type ContactListener = (contact: Contact, a: Body, b: Body, time: number) => void;

export interface Hit extends Crossing {
  /** Without one, a tile was hit. */
  readonly other?: Body;
}

/** A share of a path below this is rounding. */
const SLIVER = 1e-7;

/**
 * Finds what a body meets along a path. Other bodies are taken to move in straight lines over the
 * same span of time, so two fast ones cannot pass through each other. No index exists, and nothing
 * is paid, until there is a box to meet.
 */
export class Contacts {
  /** No contact is reported as earlier than this. */
  earliest = -Infinity;
  private solids: SpatialIndex | undefined;
  private triggers: SpatialIndex | undefined;
  /** What triggers can notice. */
  private visitors: SpatialIndex | undefined;
  /** Those that have moved since it was last asked. Most triggers stand still, and never ask. */
  private readonly strayed = new Set<Body>();

  constructor(
    private readonly world: World,
    readonly emit: ContactListener,
  ) {}

  get hasObstacles(): boolean {
    return !!this.solids || !!this.world.level;
  }

  get hasTriggers(): boolean {
    return !!this.triggers;
  }

  add(body: Body, time: number): void {
    const { world } = this;
    if (body.traits.solid) this.solids ??= new SpatialIndex(world.tracks);
    if (body.traits.trigger && !this.triggers) {
      this.triggers = new SpatialIndex(world.tracks);
      this.visitors = new SpatialIndex(world.tracks);
      for (const other of world.bySlot) if (other) this.refile(other);
    }
    if (!this.solids && !this.triggers) return;
    world.onMoved ??= (moved) => this.refile(moved);
    if (body.traits.solid) world.onBarrier?.(body, true);
    this.refile(body);
    this.visit(body, time, time);
  }

  remove(body: Body, time: number): void {
    if (body.traits.solid) this.world.onBarrier?.(body, false);
    this.strayed.delete(body);
    for (const index of [this.solids, this.triggers, this.visitors]) index?.remove(body.slot);
    for (const other of body.overlaps ?? []) this.change('leave', body, other, time);
  }

  /** Calls `change`, which makes a body solid or a trigger, or no longer so. */
  refit(body: Body, time: number, change: () => void): void {
    const { trigger: wasTrigger, solid: wasSolid } = body.traits;
    change();
    if (wasSolid && !body.traits.solid) this.world.onBarrier?.(body, false);
    this.world.layout++;
    // A visitor that only changes its solidity stays in the triggers that it is in.
    if (wasTrigger === body.traits.trigger) this.solids?.remove(body.slot);
    else this.remove(body, time);
    this.add(body, time);
  }

  /** Drops the indexes, when no body is left. */
  clear(): void {
    this.solids = this.triggers = this.visitors = this.world.onMoved = undefined;
  }

  pathOf({ slot, traits: { width, height } }: Body, from: number, to: number): Path {
    const { tracks } = this.world;
    const [x, y] = [tracks.position(slot, 0, from), tracks.position(slot, 1, from)];
    const dx = tracks.unwrapped(slot, 0, to) - tracks.unwrapped(slot, 0, from);
    return { x, y, dx, dy: tracks.unwrapped(slot, 1, to) - tracks.unwrapped(slot, 1, from), width, height };
  }

  /** Whether no solid or trigger can come near a path, until the layout changes. */
  isAlone(body: Body, path: Path): boolean {
    const { torus } = this.world.tracks;
    // Only one lap of a torus is looked at, so a longer path is swept tick by tick.
    if (torus && (Math.abs(path.dx) > torus.width / 2 || Math.abs(path.dy) > torus.height / 2)) return false;
    return (
      !body.overlaps?.size && !this.near(this.solids, path, body).length && !this.near(this.triggers, path, body).length
    );
  }

  /** The first solid that stops `body` on a path that it takes between two times. */
  obstacle(body: Body, path: Path, from: number, to: number): Hit | undefined {
    const { level, tracks } = this.world;
    const solids = this.near(this.solids, path, body);
    return firstHit(path, (tried): Hit | undefined => {
      let first: Hit | undefined;
      for (const image of imagesOf(tracks.torus, tried, 0)) {
        const hit = level && hitTiles(image, level, (col, row) => tileAt(level, col, row));
        if (hit && (!first || hit.enter < first.enter)) first = hit;
      }
      for (const other of solids) {
        const its = this.pathOf(other, from, to);
        const relative = { ...tried, dx: tried.dx - its.dx, dy: tried.dy - its.dy };
        for (const image of imagesOf(tracks.torus, relative, Math.max(its.width, its.height) / 2)) {
          const hit = hitBox(image, its.x, its.y, its.width, its.height);
          // A body is stopped by what it runs into, not by what runs into it.
          const runsIn = hit && (hit.axis ? tried.dy * relative.dy : tried.dx * relative.dx) > 0;
          if (runsIn && (!first || hit.enter < first.enter)) first = { ...hit, other };
        }
      }
      return first;
    });
  }

  /** Raises `enter` and `leave` for a body's travel between two times. */
  visit(body: Body, from: number, to: number): void {
    if (!this.triggers || body.offstage) return;
    const path = this.pathOf(body, from, to);
    if (body.traits.trigger) {
      for (const { slot, traits } of this.strayed) this.visitors!.update(slot, traits.width, traits.height);
      this.strayed.clear();
    }
    const near = this.near(body.traits.trigger ? this.visitors : this.triggers, path, body);
    const changes: [number, Contact, Body][] = [];
    for (const other of body.overlaps?.size ? new Set([...body.overlaps, ...near]) : near) {
      // A moving visitor sweeps for itself, with this trigger's motion taken into account.
      if (body.traits.trigger && from < to && this.world.tracks.arrival(other.slot) > from) continue;
      const its = this.pathOf(other, from, to);
      const [visitor, box] = body.traits.trigger ? [its, path] : [path, its];
      const relative = { ...visitor, dx: visitor.dx - box.dx, dy: visitor.dy - box.dy };
      const { enter, leave } = this.overlap(relative, box);
      const meets = enter < 1 - SLIVER && leave > SLIVER && leave > enter;
      const wasIn = body.overlaps?.has(other) ?? false;
      if (meets && !wasIn) changes.push([Math.max(0, enter), 'enter', other]);
      if (meets ? leave <= 1 + SLIVER : wasIn) changes.push([meets ? Math.min(1, leave) : 0, 'leave', other]);
    }
    changes.sort((a, b) => a[0] - b[0]);
    for (const [share, contact, other] of changes) this.change(contact, body, other, from + (to - from) * share);
  }

  /** The shares of a path between which it overlaps a box. On a torus it may meet the box on both sides of an edge. */
  private overlap(path: Path, { x, y, width, height }: Path): { enter: number; leave: number } {
    let span: { enter: number; leave: number } | undefined;
    for (const image of imagesOf(this.world.tracks.torus, path, Math.max(width, height) / 2)) {
      const crossing = cross(image, x, y, width, height);
      if (!crossing || crossing.enter > 1 || crossing.leave < 0) continue;
      span = span
        ? { enter: Math.min(span.enter, crossing.enter), leave: Math.max(span.leave, crossing.leave) }
        : crossing;
    }
    return span ?? { enter: 0, leave: 0 };
  }

  private change(contact: Contact, a: Body, b: Body, time: number): void {
    for (const [one, other] of [
      [a, b],
      [b, a],
    ]) {
      if (contact === 'enter') (one.overlaps ??= new Set()).add(other);
      else one.overlaps!.delete(other);
    }
    this.emit(contact, a, b, Math.max(time, this.earliest));
  }

  private near(index: SpatialIndex | undefined, path: Path, except: Body): Body[] {
    if (!index) return [];
    const bodies = index.query(...areaOf(path)).map((slot) => this.world.bySlot[slot]!);
    return bodies
      .filter((body) => body !== except && body.traits.space === except.traits.space)
      .sort((a, b) => a.serial - b.serial);
  }

  private refile(body: Body): void {
    const { slot, offstage } = body;
    const { width, height, solid, trigger } = body.traits;
    if (solid || trigger) this.world.layout++;
    if (solid) this.solids!.update(slot, width, height);
    if (offstage || !this.triggers) return;
    if (trigger) this.triggers.update(slot, width, height);
    else this.strayed.add(body);
  }
}
