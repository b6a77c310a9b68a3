import { type FieldName, initialTraits, type Motion, type Traits, withTrait } from '../../shared/actor-fields.ts';
import type { Declaration } from '../../shared/declaration.ts';
import { Fifo } from '../../shared/fifo.ts';
import type { Level } from '../../shared/geometry/level.ts';
import { defaultSize, outlineOf } from '../../shared/geometry/outline.ts';
import { SpatialIndex } from '../../shared/geometry/spatial-index.ts';
import type { Torus } from '../../shared/geometry/torus.ts';
import { Tracks } from '../../shared/geometry/tracks.ts';
import { IdMap } from '../../shared/id-map.ts';
import { type Edit, PropTree, type Store, type TreeData } from '../../shared/props/prop-tree.ts';
import type { Handlers } from '../../shared/protocol/batch.ts';
import type { News } from '../../shared/protocol/messages.ts';
import { weightOf } from '../../shared/values/values.ts';
import { Census } from './census.ts';
import { Centres } from './centres.ts';
import { Handles } from './handles.ts';
import { MirroredActor } from './mirrored-actor.ts';
import { MirroredModel } from './mirrored-model.ts';
import { restingPointer } from '../../shared/pointer.ts';

/** Removed actors can still be read, until this many later ones have gone or their props weigh this much. */
const MOST_REMEMBERED = 10_000;
const MOST_REMEMBERED_BYTES = 2 ** 26;

export type WorldNews = Omit<Handlers<typeof News>, 'source' | 'process' | 'spawned' | 'applied'>;

/**
 * A worker's copy of the world, as of the start of the exchange. Only news changes it, so what a
 * script reads never depends on which other scripts share its worker. The indexes are built the
 * first time a script needs them.
 */
export class Mirror {
  readonly tracks: Tracks;
  readonly bySlot: (MirroredActor | undefined)[] = [];
  readonly declarations = new Map<string, Declaration>();
  readonly solids = new Set<MirroredActor>();
  readonly keys = new Set<string>();
  readonly handles = new Handles();
  readonly model = new MirroredModel();
  pointer = restingPointer;
  level: Level | undefined;
  tileEdits = 0;
  /** The edits of one realm's that the trees of props hold for now, beyond the news. */
  shown: { hide(): void } | undefined;
  /** The weight of all that has ever been written into props. */
  written = 0;
  /** The furthest that any actor's outline has reached beyond its box. */
  overhang = defaultSize / 2;
  /** Nothing until a script calls `nearby`. */
  centres: Centres | undefined = undefined;
  onForget: (handle: number) => void = () => {};
  private readonly byId = new IdMap<MirroredActor>();
  private readonly departed = new Fifo<readonly [MirroredActor, weight: number]>();
  private departedWeight = 0;
  private byName: Map<string, Set<MirroredActor>> | undefined;
  private index: SpatialIndex | undefined;
  private byTag: Census | undefined;
  private present = 0;

  readonly news: WorldNews = {
    ...this.model.news,
    actor: (...fields) => this.add(...fields),
    rest: (slot, x, y, heading, speed, turnSpeed) => {
      this.tracks.open(slot, x, y, heading, speed, turnSpeed);
      this.refile(slot);
    },
    track: (slot, ...track) => {
      this.tracks.restore(slot, track);
      this.refile(slot);
    },
    glide: (slot, x, y, start, end) => {
      this.tracks.glide(slot, x, y, start, end);
      this.refile(slot);
    },
    spin: (slot, to, degrees, start, end) => {
      this.tracks.spin(slot, to, degrees, start, end);
      this.centres?.change(slot);
    },
    trait: (slot, name, value) => this.setTrait(this.bySlot[slot]!, name, value),
    status: (slot, walking, deaf) => void Object.assign(this.bySlot[slot]!, { walking, deaf }),
    sample: (slot, command, ...sample) => void (this.bySlot[slot]!.samples ??= new Map()).set(command, sample),
    tree: (slot, store, data) => this.setTree(this.bySlot[slot]!, store, data),
    edit: (slot, store, ...edit) => this.edit(this.bySlot[slot]!, store, edit),
    components: (slot, names) => void (this.bySlot[slot]!.components = names),
    removed: (slot, last) => this.remove(this.bySlot[slot]!, last),
    level: (level) => void (this.level = level),
    tile: (index, tile) => {
      this.level!.tiles[index] = tile;
      this.tileEdits++;
    },
    key: (key, down) => void (down ? this.keys.add(key) : this.keys.delete(key)),
    pointer: (x, y, down) => void (this.pointer = { x, y, down }),
    declaration: (declaration) => void this.declarations.set(declaration.name, declaration),
  };

  constructor(torus: Torus | undefined) {
    this.tracks = new Tracks(torus);
  }

  get hasSolids(): boolean {
    return this.solids.size > 0;
  }

  get census(): Census {
    return (this.byTag ??= new Census(this.bySlot));
  }

  get isEmpty(): boolean {
    return !this.present;
  }

  /** The actor with this id. One that is unknown reads as removed, until news of it comes. */
  actor(id: number): MirroredActor {
    let actor = this.byId.get(id);
    if (!actor) this.byId.set(id, (actor = new MirroredActor(id)));
    return actor;
  }

  /** As `actor`, for an id that no news will ever be about if it is unknown now. */
  known(id: number): MirroredActor {
    return this.byId.get(id) ?? new MirroredActor(id);
  }

  /** The actors with this name, oldest first. */
  named(name: string): Iterable<MirroredActor> {
    if (!this.byName) {
      this.byName = new Map();
      const present = this.bySlot.filter((actor) => actor !== undefined);
      for (const actor of present.sort((a, b) => a.serial - b.serial)) this.fileName(actor);
    }
    return this.byName.get(name) ?? [];
  }

  /** The slots of the actors that may be in the area, in no fixed order. */
  around(left: number, top: number, right: number, bottom: number): number[] {
    if (!this.index) {
      this.index = new SpatialIndex(this.tracks);
      for (const actor of this.bySlot) if (actor) this.refile(actor.slot);
    }
    return this.index.query(left, top, right, bottom);
  }

  fileCentres(): Centres {
    (this.centres ??= new Centres(this.tracks, this.bySlot)).refresh();
    return this.centres;
  }

  /** Remembers an actor that has gone, or never came to be, for a while. */
  retire(actor: MirroredActor): void {
    const weight = actor.props?.root.weight ?? 0;
    this.departed.push([actor, weight]);
    this.departedWeight += weight;
    while (this.departed.length > MOST_REMEMBERED || this.departedWeight > MOST_REMEMBERED_BYTES) this.forgetOldest();
  }

  /** For when no script is left that could ask about them. */
  forgetDeparted(): void {
    while (this.departed.length) this.forgetOldest();
  }

  private forgetOldest(): void {
    const [{ id }, weight] = this.departed.shift()!;
    this.departedWeight -= weight;
    this.byId.delete(id);
    const handle = this.handles.forget(id);
    if (handle) this.onForget(handle);
  }

  private add(
    slot: number,
    id: number,
    serial: number,
    name: string | undefined,
    traits: Traits | undefined,
    offstage: boolean,
  ): void {
    const actor = this.actor(id);
    actor.slot = slot;
    actor.serial = serial;
    actor.givenName = name;
    actor.traits = traits ?? initialTraits;
    actor.offstage = offstage;
    while (this.bySlot.length < slot) this.bySlot.push(undefined);
    this.bySlot[slot] = actor;
    this.present++;
    if (actor.traits.scale > 1) this.noteOutline(actor.traits);
    if (actor.traits.solid) this.solids.add(actor);
    if (this.byName) this.fileName(actor);
    this.byTag?.add(actor);
  }

  private remove(actor: MirroredActor, last: Motion): void {
    actor.lastMotion = last;
    this.index?.remove(actor.slot);
    this.centres?.change(actor.slot);
    this.byTag?.remove(actor);
    const namesakes = this.byName?.get(actor.name);
    if (namesakes?.delete(actor) && !namesakes.size) this.byName!.delete(actor.name);
    this.solids.delete(actor);
    this.bySlot[actor.slot] = undefined;
    actor.slot = -1;
    this.retire(actor);
    if (--this.present) return;
    this.bySlot.length = 0;
    this.tracks.clear();
    this.index = this.centres = undefined;
  }

  private setTrait(actor: MirroredActor, name: FieldName, value: unknown): void {
    const census = name === 'tags' ? this.byTag : undefined;
    census?.remove(actor);
    actor.traits = withTrait(actor.traits, name, value);
    census?.add(actor);
    if (name === 'scale') this.noteOutline(actor.traits);
    if (name === 'solid') this.solids[value ? 'add' : 'delete'](actor);
  }

  /** The script that spawned the actor may hold parts of the tree that it gave it, so that one stays. */
  private setTree(actor: MirroredActor, store: Store, { value, ids }: TreeData): void {
    actor[store] ??= new PropTree(value, ids);
    this.written += weightOf(value);
  }

  private edit(actor: MirroredActor, store: Store, edit: Edit): void {
    actor.tree(store).apply(edit);
    this.written += weightOf(edit[3]);
  }

  private noteOutline(traits: Traits): void {
    const [width, height] = outlineOf(traits);
    this.overhang = Math.max(this.overhang, (width - traits.width) / 2, (height - traits.height) / 2);
  }

  private fileName(actor: MirroredActor): void {
    this.byName!.set(actor.name, (this.byName!.get(actor.name) ?? new Set<MirroredActor>()).add(actor));
  }

  private refile(slot: number): void {
    this.centres?.change(slot);
    if (!this.index) return;
    const { width, height } = this.bySlot[slot]!.traits;
    this.index.update(slot, width, height);
  }
}
