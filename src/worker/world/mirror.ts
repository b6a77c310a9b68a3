import { defaultName } from '../../shared/actor-spec.ts';
import type { BatchReader } from '../../shared/protocol/batch.ts';
import type { Declaration } from '../../shared/declaration.ts';
import { Fifo } from '../../shared/fifo.ts';
import { IdMap } from '../../shared/id-map.ts';
import type { Level } from '../../shared/geometry/level.ts';
import { type Facts, News } from '../../shared/protocol/messages.ts';
import { SpatialIndex } from '../../shared/geometry/spatial-index.ts';
import { TRACK_SIZE, Tracks } from '../../shared/geometry/tracks.ts';
import { type Fields, setField } from '../../shared/values/values.ts';
import { Handles } from './handles.ts';

/** How many removed actors keep their name, for messages. */
const REMEMBERED = 10_000;

const noTags: readonly string[] = [];

/** An actor as a worker knows it. Its slot is -1 before the main thread has made it, and after. */
export class MirroredActor {
  slot = -1;
  /** 0 until the main thread has made it. */
  serial = 0;
  offstage = false;
  space = '';
  /** Its last pose and speeds, once removed. */
  remains: number[] | undefined = undefined;
  tags = noTags;
  width = 0;
  height = 0;
  solid = false;
  private given: string | undefined = undefined;
  props: Fields | undefined = undefined;
  sprite: Facts['sprite'] = undefined;
  label: string | undefined = undefined;
  color: string | undefined = undefined;

  constructor(readonly id: number) {}

  get name(): string {
    return this.given ?? (this.serial ? defaultName(this.serial) : '(removed)');
  }
  set name(name: string) {
    this.given = name;
  }
}

/**
 * A worker's copy of the world, as of the start of the exchange. Only news changes it, so what a
 * script reads never depends on which other scripts share its worker. The indexes are built the
 * first time a script needs them.
 */
export class Mirror {
  readonly tracks = new Tracks();
  readonly bySlot: (MirroredActor | undefined)[] = [];
  readonly declarations = new Map<string, Declaration>();
  readonly keys = new Set<string>();
  readonly handles = new Handles();
  level: Level | undefined;
  onForget: (handle: number) => void = () => {};
  private readonly byId = new IdMap<MirroredActor>();
  private readonly departed = new Fifo<MirroredActor>();
  private byName: Map<string, Set<MirroredActor>> | undefined;
  private index: SpatialIndex | undefined;
  private solids = 0;

  get hasSolids(): boolean {
    return this.solids > 0;
  }

  apply(kind: number, news: BatchReader): void {
    if (kind >= News.glide) this.readStretches(kind, news);
    else if (kind === News.track) this.readTrack(news.integer(), news);
    else if (kind === News.actor) this.admit(news);
    else if (kind === News.removed) this.dismiss(this.bySlot[news.integer()]!, news);
    else if (kind === News.declaration) this.declare(news.value<Declaration>());
    else if (kind === News.level) this.level = news.value<Level | undefined>();
    else if (kind === News.tile) this.level!.tiles[news.integer()] = news.integer();
    else if (kind === News.key) this.readKey(news.value<string>(), news.value<boolean>());
    else this.readField(kind, this.bySlot[news.integer()]!, news);
  }

  /** The actor with this id. One that is unknown reads as removed, until news of it comes. */
  actor(id: number): MirroredActor {
    return this.byId.get(id) ?? this.byId.add(new MirroredActor(id));
  }

  withHandle(handle: number): MirroredActor {
    const id = this.handles.idOf(handle);
    return this.byId.get(id) ?? new MirroredActor(id);
  }

  /** The actors with this name, oldest first. */
  named(name: string): Iterable<MirroredActor> {
    if (!this.byName) {
      this.byName = new Map();
      const present = this.bySlot.filter((seen) => seen !== undefined);
      for (const seen of present.sort((a, b) => a.serial - b.serial)) this.fileName(seen);
    }
    return this.byName.get(name) ?? [];
  }

  /** The slots of the actors that may be in the area, in no fixed order. */
  around(left: number, top: number, right: number, bottom: number): number[] {
    if (!this.index) {
      this.index = new SpatialIndex(this.tracks);
      for (const seen of this.bySlot) if (seen) this.index.update(seen.slot, seen.width, seen.height);
    }
    return this.index.query(left, top, right, bottom);
  }

  private admit(news: BatchReader): void {
    const id = news.integer();
    // Were `actor` called here too, a first crowd would wait for V8 to compile it again.
    const seen = this.byId.get(id) ?? this.byId.add(new MirroredActor(id));
    seen.slot = news.integer();
    seen.serial = news.integer();
    const facts = news.value<Facts | undefined>();
    if (facts) Object.assign(seen, facts);
    this.tracks.open(seen.slot, news.number(), news.number(), news.number(), news.number(), news.number());
    while (this.bySlot.length < seen.slot) this.bySlot.push(undefined);
    this.bySlot[seen.slot] = seen;
    if (seen.solid) this.solids++;
    if (this.byName) this.fileName(seen);
    if (this.index) this.refile(seen.slot);
  }

  private fileName(seen: MirroredActor): void {
    this.byName!.set(seen.name, (this.byName!.get(seen.name) ?? new Set<MirroredActor>()).add(seen));
  }

  private declare(declaration: Declaration): void {
    this.declarations.set(declaration.name, declaration);
  }

  private dismiss(seen: MirroredActor, news: BatchReader): void {
    seen.remains = Array.from({ length: 5 }, () => news.number());
    this.index?.remove(seen.slot);
    const namesakes = this.byName?.get(seen.name);
    if (namesakes?.delete(seen) && !namesakes.size) this.byName!.delete(seen.name);
    if (seen.solid) this.solids--;
    this.bySlot[seen.slot] = undefined;
    seen.slot = -1;
    this.retire(seen);
  }

  retire(seen: MirroredActor): void {
    this.departed.push(seen);
    if (this.departed.length <= REMEMBERED) return;
    const oldest = this.departed.shift()!;
    this.byId.delete(oldest.id);
    const handle = this.handles.forget(oldest.id);
    if (handle) this.onForget(handle);
  }

  private readTrack(slot: number, news: BatchReader): void {
    news.range(this.tracks.data, slot * TRACK_SIZE, TRACK_SIZE);
    this.refile(slot);
  }

  /** Reads this stretch and those that follow it, in a loop so short that its trips to memory overlap. */
  private readStretches(first: number, news: BatchReader): void {
    const { tracks } = this;
    const { numbers } = news;
    let { at } = news;
    for (let kind = first; ; kind = numbers[at++]) {
      const slot = numbers[at] | 0;
      if (kind === News.spin) tracks.spin(slot, numbers[at + 1], numbers[at + 2], numbers[at + 3], numbers[at + 4]);
      else tracks.glide(slot, numbers[at + 1], numbers[at + 2], numbers[at + 3], numbers[at + 4]);
      if (kind === News.glide) this.refile(slot);
      at += 5;
      if (at === numbers.length || (numbers[at] !== News.glide && numbers[at] !== News.spin)) break;
    }
    news.at = at;
  }

  private refile(slot: number): void {
    this.index?.update(slot, this.bySlot[slot]!.width, this.bySlot[slot]!.height);
  }

  private readKey(key: string, down: boolean): void {
    if (down) this.keys.add(key);
    else this.keys.delete(key);
  }

  private readField(kind: number, seen: MirroredActor, news: BatchReader): void {
    const [key, value] = [news.value<string>(), news.value()];
    if (kind === News.look) Object.assign(seen, { [key]: value });
    else if (value === undefined) delete seen.props?.[key];
    else setField((seen.props ??= {}), key, value);
  }
}
