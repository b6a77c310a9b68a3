import type { ActorSpec } from '../../shared/actor-spec.ts';
import { EPSILON } from '../../shared/geometry/tracks.ts';
import { check } from '../../shared/parameters.ts';
import type { Animation, Rectangle, Sheet } from '../../shared/sheet.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import { suggest } from '../../shared/values/suggest.ts';
import { describe, type Fields, type Value } from '../../shared/values/values.ts';
import type { Action, ActionTarget, Verb } from '../actions/action.ts';
import type { ActorRecord } from '../actors/actor-record.ts';
import type { Capability } from '../capabilities/capability.ts';
import type { World } from '../world/world.ts';
import { type Choice, Repertoire } from './repertoire.ts';

/** What an actor with a sheet shows at one moment. */
export interface Frame {
  /** The animation's name in the sheet, and the frame's index in the sheet. */
  readonly animation: string | undefined;
  readonly index: number;
  /** The image's path, for `stage.imageUrl`, and the frame's pixels in it. */
  readonly image: string;
  readonly source: Rectangle;
  /** The packer has turned those pixels a quarter clockwise. */
  readonly rotated: boolean;
  /** Where they go, in units from the actor's position, before its `scale`, `mirrored` and `angle` apply. */
  readonly target: Rectangle;
  /** Where the frame's top would be, had it not been trimmed. */
  readonly top: number;
  readonly mirrored: boolean;
  /** Degrees clockwise. */
  readonly angle: number;
}

/** An actor counts as walking for this many seconds either side of a move, so it does not flicker between two. */
const LINGER = 0.05;

const lengthOf = ({ ends }: Animation): number => ends.at(-1)!;

function frameAt({ frames, ends }: Animation, seconds: number): number {
  const at = ends.findIndex((end) => seconds + EPSILON < end);
  return frames.at(at)!;
}

/**
 * Which frame each actor shows. That follows from the time, so nothing is stepped. An open `animateOnce`
 * goes first, then a loop, then walking and idling, then the end of the last `animateOnce`.
 */
export class Animations implements Capability<'animations'> {
  /** The longest side of any frame, in units or in pixels. */
  reach = 0;
  private repertoires = new Map<string, Repertoire>();
  private readonly loops = new Map<ActionTarget, { name: string; since: number }>();
  private readonly playing = new Map<ActionTarget, Action[]>();
  private readonly ended = new Map<ActionTarget, string>();

  readonly verbs: Record<'animate' | 'animateOnce', Verb> = {
    animate: {
      begin: (action) => {
        const { target, time, args } = action;
        const name = args[0] as string | undefined;
        this.ended.delete(target);
        if (name === undefined) return void this.loops.delete(target);
        this.require(action);
        if (this.loops.get(target)?.name !== name) this.loops.set(target, { name, since: time });
      },
    },
    animateOnce: {
      label: () => 'Animating',
      begin: (action) => {
        const { animation } = this.require(action);
        this.open(action);
        return lengthOf(animation);
      },
      resume: (action) => this.open(action),
      end: (action, cancelled) => {
        const { target, args } = action;
        const open = this.playing.get(target);
        if (!open?.includes(action)) return;
        if (open.length === 1) this.playing.delete(target);
        else
          this.playing.set(
            target,
            open.filter((other) => other !== action),
          );
        if (!cancelled) this.ended.set(target, args[0] as string);
      },
    },
  };

  constructor(
    private readonly world: World,
    private readonly records: ReadonlyMap<number, ActorRecord>,
  ) {}

  declare(sheets: ReadonlyMap<string, Sheet>): void {
    this.repertoires = new Map([...sheets].map(([name, sheet]) => [name, new Repertoire(sheet)]));
    for (const { frames, scale = 1 } of sheets.values())
      for (const { width, height } of frames) this.reach = Math.max(this.reach, width * scale, height * scale);
  }

  sheetOf(name: string): Sheet | undefined {
    return this.repertoireOf(name)?.sheet;
  }

  /** Gives an actor with a sheet and no box the size of its first frame, so that it is touched where it is seen. */
  sized(spec: ActorSpec): ActorSpec {
    const sheet = this.repertoireOf(spec.sprite)?.sheet;
    if (!sheet || spec.width !== undefined || spec.height !== undefined) return spec;
    const { frames, scale = 1 } = sheet;
    return { ...spec, width: frames[0].width * scale, height: frames[0].height * scale };
  }

  frameOf(record: ActorRecord, now: number): Frame | undefined {
    const repertoire = this.repertoireOf(record.traits.sprite);
    if (!repertoire) return undefined;
    const heading = record.lastMotion?.heading ?? this.world.tracks.heading(record.slot, now);
    const [choice, seconds] = this.shown(record, repertoire, heading, now);
    const { frames, scale, rotation } = repertoire.sheet;
    const index = choice ? frameAt(choice.animation, seconds) : 0;
    const { image, source, rotated, ...frame } = frames[index];
    const box = record.traits;
    const unit = scale ?? (box.width / frames[0].width || 1);
    const turns = rotation === 'full' && !choice?.hasSide;
    // A figure stands on the foot of its box. One that turns does so about its middle.
    const top = box.height && !turns ? box.height / 2 - frame.height * unit : (-frame.height * unit) / 2;
    const [width, height] = rotated ? [source.height, source.width] : [source.width, source.height];
    return {
      animation: choice?.name,
      index,
      image,
      source,
      rotated,
      target: {
        x: (frame.left - frame.width / 2) * unit,
        y: top + frame.top * unit,
        width: width * unit,
        height: height * unit,
      },
      top,
      mirrored: choice?.hasSide ? choice.mirrored : rotation === 'flip' && heading > 90 && heading < 270,
      angle: turns ? heading : 0,
    };
  }

  tick(from: number, to: number): void {
    for (const [actor, loop] of this.loops) if (actor.paused) loop.since += to - from;
  }

  removed(record: ActorRecord): void {
    for (const each of [this.loops, this.playing, this.ended]) each.delete(record);
  }

  save(): Value {
    const saved = [
      ...[...this.loops].map(([{ id }, loop]) => ({ actor: BigInt(id), ...loop })),
      ...[...this.ended].map(([{ id }, name]) => ({ actor: BigInt(id), name })),
    ].filter(({ actor }) => !this.records.get(Number(actor))?.offstage);
    return saved.length ? saved : undefined;
  }

  restore(saved: Value): void {
    check('animations', 'what is saved', 'list', saved);
    for (const entry of saved as Fields[]) {
      check('animations', 'an entry', 'record', entry);
      const { actor, name, since } = entry;
      check('animations', 'actor', 'actor', actor);
      check('animations', 'name', 'string', name);
      check('animations', 'since', 'number', since ?? 0);
      const record = this.records.get(Number(actor));
      if (!record) continue;
      if (since === undefined) this.ended.set(record, name as string);
      else this.loops.set(record, { name: name as string, since: since as number });
    }
  }

  private open(action: Action): void {
    this.playing.set(action.target, [...(this.playing.get(action.target) ?? []), action]);
  }

  /** The animation that shows, and how many seconds into it. */
  private shown(
    record: ActorRecord,
    repertoire: Repertoire,
    heading: number,
    now: number,
  ): [Choice | undefined, number] {
    const choose = (name: Value): Choice | undefined => repertoire.choose(name as string | undefined, heading);
    const looped = (choice: Choice, seconds: number): [Choice, number] => [
      choice,
      (seconds + EPSILON) % lengthOf(choice.animation),
    ];
    const action = this.playing.get(record)?.at(-1);
    const once = choose(action?.args[0]);
    if (once) return [once, (action!.pause?.since ?? now) - action!.time];
    const loop = this.loops.get(record);
    const own = choose(loop?.name);
    if (own) return looped(own, now - loop!.since);
    const walk = choose(repertoire.walk);
    if (walk && this.isWalking(record, now)) return looped(walk, now);
    const idle = choose(repertoire.idle);
    if (idle && (idle.hasSide || !walk?.hasSide)) return looped(idle, record.paused ? 0 : now);
    return walk ? [walk, 0] : [choose(this.ended.get(record)), Infinity];
  }

  private isWalking({ slot, removed }: ActorRecord, now: number): boolean {
    const { tracks } = this.world;
    const moves = (axis: number): boolean =>
      tracks.unwrapped(slot, axis, now - LINGER) !== tracks.unwrapped(slot, axis, now + LINGER);
    return !removed && (moves(0) || moves(1));
  }

  private repertoireOf(sprite: ActorSpec['sprite']): Repertoire | undefined {
    return typeof sprite === 'string' ? this.repertoires.get(sprite) : undefined;
  }

  private require({ command, target, args, time }: Action): Choice {
    const name = args[0] as string;
    const { sprite } = target.traits;
    const repertoire = this.repertoireOf(sprite);
    if (!repertoire) {
      const has = sprite === undefined ? 'has no sprite' : `has the sprite ${describe(sprite)}`;
      const near = suggest(String(sprite), this.repertoires.keys());
      throw new Mistake(
        `${command.name}: "${target.name}" ${has}, and needs a sheet from the scene's "sprites"${near}`,
      );
    }
    const choice = repertoire.choose(name, this.world.tracks.heading(target.slot, time));
    if (choice) return choice;
    const names = [...repertoire.sheet.animations.keys()];
    const known = ` (it has ${names.slice(0, 20).join(', ') || 'none'}${names.length > 20 ? ' and more' : ''})`;
    throw new Mistake(
      `${command.name}: the sheet ${describe(sprite)} has no animation ${describe(name)}${suggest(name, names) || known}`,
    );
  }
}
