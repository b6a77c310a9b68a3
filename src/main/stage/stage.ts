import type { ActorSpec, Language } from '../../shared/actor-spec.ts';
import type { ScriptSetting } from '../../shared/script-setting.ts';
import { builtIn, builtInCommands, checkArguments, type Command } from '../../shared/commands.ts';
import type { Declaration } from '../../shared/declaration.ts';
import { type KeyDetails, keyName, placeName } from '../../shared/keys.ts';
import type { Sheet } from '../../shared/sheet.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import { check, checkKeys } from '../../shared/parameters.ts';
import type { LiveDrawing, Stroke } from '../../shared/strokes.ts';
import { describe, isRecord } from '../../shared/values/values.ts';
import { startFrameLoop } from '../platform/frame-loop.ts';
import type { Scene } from '../scene/format/scene-format.ts';
import type { ParameterSpec } from '../../shared/model-spec.ts';
import type { Series } from '../models/plots.ts';
import type { StageField } from '../world/model.ts';
import type { StageLevel } from '../world/scenery.ts';
import { type Actor, actorOf, recordOf } from '../actors/actor.ts';
import type { StageEvents } from '../actors/events.ts';
import type { Pace } from '../commands/gauge.ts';
import type { CommandDefinition, Params } from '../commands/host-commands.ts';
import { checkOptions, type StageOptions } from './options.ts';
import { type Poses, readPoses } from './poses.ts';
import { StageParts } from './stage-parts.ts';
import { type ReloadableFile, reloadableFiles } from './reloadable.ts';
import { takeSnapshot } from './snapshot.ts';
import { type Space, spaceOf } from '../actors/space.ts';
import type { PointerInput } from '../../shared/pointer.ts';
import { point } from '../input/point.ts';
import type { Frame } from '../looks/animations.ts';
import type { Shot, ShownValue } from '../looks/screen.ts';
import type { ExposeOptions } from '../commands/exposed.ts';
import { luaDefinitions, scriptTypings } from '../../shared/typings.ts';

export interface Stats extends Pace {
  readonly actors: number;
  readonly workers: number;
  /** Workers that are at work on a batch now. */
  readonly exchanges: number;
  /** Commands that have left their queues since the stage was made. */
  readonly commands: number;
  /** Commands that have come from the workers, and have yet to leave their queues. */
  readonly queued: number;
  /** Milliseconds of work so far: in live frames on the main thread, and in all the workers. */
  readonly mainMs: number;
  readonly workerMs: number;
  /** The scripts are not keeping up with the clock. */
  readonly behind: boolean;
  /** Nothing more will happen unless the host does something. */
  readonly idle: boolean;
}

/** For the debugger, which is loaded apart. */
export let partsOf: (stage: Stage) => StageParts;

/** A world of actors, the workers that run their scripts, and the clock that they all keep. */
export class Stage {
  readonly #parts: StageParts;
  #timeScale = 1;
  #paused = false;
  #stopLoop: (() => void) | undefined;
  #disposal: Promise<void> | undefined;

  static {
    partsOf = (stage) => stage.#parts;
  }

  constructor(options: StageOptions = {}) {
    this.#parts = new StageParts(checkOptions(options));
  }

  /**
   * Makes a stage from a scene: its URL, its path in Node, or the scene itself. `options` go before
   * the scene's own. A scene that is wrong rejects with `file`, `line` and `message`.
   */
  static async load(scene: string | URL | Scene, options: StageOptions = {}): Promise<Stage> {
    checkOptions(options);
    const { loadScene } = await import('./load-scene.ts');
    return loadScene(scene, options, (merged) => {
      const stage = new Stage(merged);
      return [stage, stage.#parts];
    });
  }

  /** Reads a scene and all its files into one that needs no other. Nothing is run. */
  static async pack(scene: string | URL | Scene): Promise<Scene> {
    return (await import('../scene/pack-scene.ts')).packScene(scene);
  }

  /** Seconds since the stage began. */
  get time(): number {
    return this.#parts.actions.now;
  }

  /** Stage seconds for each real one, under `start` and `update`. Default 1. */
  get timeScale(): number {
    return this.#timeScale;
  }
  set timeScale(value: number) {
    check('Stage', 'timeScale', 'amount', value);
    this.#timeScale = value;
  }

  get paused(): boolean {
    return this.#paused;
  }

  /** Oldest first. The list does not change; a new one is made when the actors do. */
  get actors(): readonly Actor[] {
    return this.#parts.roster.list;
  }

  /** The tiles, for drawing. */
  get level(): StageLevel | undefined {
    return this.#parts.world.level;
  }

  /** What the pens have drawn so far, bottom stroke first. Each read makes a new list, which later moves do not change. */
  get drawing(): readonly Stroke[] {
    return this.#parts.capabilities.get('pen')?.list() ?? [];
  }

  /** @internal The strokes of some actors, for marking. */
  drawingOf(isWanted: (actor: Actor) => boolean): readonly Stroke[] {
    return this.#parts.capabilities.get('pen')?.list((body) => isWanted(actorOf(body))) ?? [];
  }

  /** @internal The drawing, for the renderer. */
  get liveDrawing(): LiveDrawing | undefined {
    return this.#parts.capabilities.get('pen');
  }

  /** The size of the world, if its opposite edges are joined. */
  get wrap(): StageOptions['wrap'] {
    return this.#parts.options.wrap;
  }

  /** The names of the fields, in the order in which they are drawn. */
  get fieldNames(): string[] {
    return [...this.#parts.world.model.fields.keys()];
  }

  /** The parameters, by name, with their present values. A new record is made when one changes. */
  get parameters(): Readonly<Record<string, ParameterSpec>> {
    return this.#parts.world.model.parameters;
  }

  /** The series that scripts have plotted, for charts. The `plot` event gives every point. */
  get series(): Series[] {
    return [...(this.#parts.capabilities.get('models')?.plots.series.values() ?? [])];
  }

  /** The declarations of the components that actors can be given. */
  get components(): Pick<Declaration, 'name' | 'properties' | 'inputs' | 'outputs'>[] {
    return structuredClone([...this.#parts.world.declarations.values()]);
  }

  /** The actor that WASD and the arrow keys steer. */
  get controlled(): Actor | undefined {
    const { body } = this.#parts.control;
    return body && actorOf(body);
  }
  set controlled(actor: Actor | undefined) {
    const record = recordOf(actor);
    if (actor !== undefined && (!record || this.#parts.lifecycle.records.get(record.id) !== record)) {
      throw new Mistake(`controlled must be an actor on this stage, got ${describe(actor)}`);
    }
    this.#parts.control.body = record;
  }

  /** @internal The commands that `define` has added, for completion. */
  get hostCommands(): readonly Command[] {
    return this.#parts.commands.slice(builtInCommands.length);
  }

  /** @internal The files that `reload` takes, for the Vite plugin. */
  get reloadable(): ReloadableFile[] {
    return this.#disposal ? [] : reloadableFiles(this.#parts);
  }

  /** @internal What surrounds an actor's script, or with no actor a module, for checking it as it is typed. */
  settingOf(actor: Actor | undefined, language: Language): ScriptSetting {
    return this.#parts.advisor.settingOf(recordOf(actor), language);
  }

  spawn(spec: ActorSpec = {}): Actor {
    this.#requireOpen('spawn');
    return actorOf(this.#parts.spawner.spawn(spec));
  }

  /** Spawns `count` actors, all alike or each from its index. If one is refused, none stays. */
  spawnMany(count: number, spec: ActorSpec | ((index: number) => ActorSpec) = {}): Actor[] {
    this.#requireOpen('spawnMany');
    if (count !== 0) check('spawnMany', 'count', 'count', count);
    return this.#parts.spawner.spawnMany(count, spec).map(actorOf);
  }

  /** Stops every actor's scripts at once, whatever they have queued. */
  stopAll(): void {
    this.#parts.lifecycle.stopAll();
  }

  /** The pose of every actor. Give it its last result, and it uses those arrays again. */
  poses(spare?: Poses): Poses {
    return readPoses(this.#parts.world.tracks, this.#parts.roster.slots, this.time, spare);
  }

  /** One of the grids of numbers that the `fields` option declares. */
  field(name: string): StageField {
    check('field', 'name', 'string', name);
    return this.#parts.world.model.field('field', name).lend();
  }

  /** Scripts read the new value from their next turn. A value outside the parameter's range widens it. */
  setParameter(name: string, value: number): void {
    this.#requireOpen('setParameter');
    check('setParameter', 'name', 'string', name);
    check('setParameter', 'value', 'number', value);
    this.#parts.world.model.setParameter(name, value);
  }

  /** The oldest actor with this name. */
  find(name: string): Actor | undefined {
    return this.#parts.roster.find(name);
  }

  /** Runs the stage on a frame loop of its own. Time starts once the first engines have loaded. */
  start(): void {
    this.#requireOpen('start');
    this.#paused = false;
    const { clock, pool, lifecycle } = this.#parts;
    this.#stopLoop ??= startFrameLoop((seconds, skipped) => {
      const loading =
        clock.tick === 0 &&
        (lifecycle.compiling.size > 0 || pool.connections.some((connection) => connection.state === 'loading'));
      if (loading || clock.isStepping) return;
      this.update(seconds);
      clock.gauge.skipped += skipped * this.#timeScale;
    });
  }

  /** Makes `start` and `update` stand still. `advance` still steps a paused stage. */
  pause(): void {
    this.#paused = true;
    this.#parts.clock.hold();
  }

  resume(): void {
    this.#paused = false;
  }

  /** Runs one live tick of `seconds`, from your own loop. It never waits for a worker. */
  update(seconds: number): void {
    this.#requireOpen('update');
    check('update', 'seconds', 'amount', seconds);
    if (this.#parts.clock.isStepping) throw new Mistake('update: advance is still running; await it first');
    if (!this.#paused && this.#timeScale > 0) this.#parts.clock.update(seconds, this.#timeScale);
  }

  /** Runs `seconds` of stage time in lockstep, in ticks of 1/60 s. Part of a tick is kept for the next call. */
  advance(seconds: number): Promise<void> {
    this.#requireOpen('advance');
    check('advance', 'seconds', 'amount', seconds);
    this.#parts.events.release();
    return this.#parts.clock.advance(seconds);
  }

  /** Returns the function that removes the listener. */
  on<N extends keyof StageEvents>(event: N, listener: (event: StageEvents[N]) => void): () => void {
    return this.#parts.events.on(event, listener);
  }

  /** Gives scripts of both languages a command that waits. It may replace a built-in one. */
  define<const P extends Params = Record<never, never>>(name: string, definition: CommandDefinition<P>): void {
    this.#requireOpen('define');
    this.#parts.define(name, definition as CommandDefinition);
  }

  /**
   * Gives scripts a read, `name()` and `other.name()`, that never waits. `read` is called for each actor, or
   * each with `tag`, in every tick in which scripts run, and again after a host command or a spawn.
   */
  expose(name: string, read: (actor: Actor) => unknown, options: ExposeOptions = {}): void {
    this.#requireOpen('expose');
    this.#parts.expose(name, read, options);
  }

  /** Adds a file that scripts can import, or that `spawn` and `run` can name. */
  addModule(name: string, source: string): void {
    this.#requireOpen('addModule');
    check('addModule', 'name', 'string', name);
    check('addModule', 'source', 'string', source);
    this.#parts.addModule(name, source);
  }

  /** Sets a tile: 0 is empty and 1 solid. On a Tiled map, `art` is the id of its new picture, on `layer` or else the highest there. */
  setTile(col: number, row: number, tile: number, art?: number, layer?: string): void {
    this.#requireOpen('setTile');
    checkArguments(builtIn.setTile, [col, row, tile, art, layer]);
    this.#parts.world.setTile(col, row, tile, art, layer);
  }

  /** Raises an event in every actor's scripts. */
  broadcast(event: string, value?: unknown): void {
    this.#requireOpen('broadcast');
    check('broadcast', 'event', 'string', event);
    this.#parts.noteSent(event);
    this.#parts.lifecycle.broadcast(event, this.#parts.crossing.fromHost('broadcast: value', value), this.time);
  }

  /** Takes a key as `KeyboardEvent.key` names it. A repeat while it is held raises no second `key` event. */
  keyDown(key: string, details: KeyDetails = {}): void {
    this.#setKey('keyDown', key, true, details);
  }

  keyUp(key: string, details: KeyDetails = {}): void {
    this.#setKey('keyUp', key, false, details);
  }

  /** Lets go of every key that is held, as after loading a resumable save. */
  releaseKeys(): void {
    const { world, control } = this.#parts;
    const places = [...control.places.values()];
    for (const key of [...world.keys].filter((name) => !places.includes(name))) this.keyUp(key);
  }

  /** Presses, moves or releases the pointer, at a point of the world. */
  pointer(input: PointerInput): void {
    const { world, lifecycle, capabilities } = this.#parts;
    point(world, lifecycle, input, this.time, (record) => capabilities.get('animations')?.frameOf(record, this.time));
  }

  /** @internal What scripts have heeded so far: `pointer`, `keys`, and single keys such as `key w`. */
  get heeded(): ReadonlySet<string> {
    return this.#parts.queues.replies.heeded;
  }

  /** @internal The text of every script and module, in which the renderer looks for sounds and keys. */
  get scriptTexts(): string[] {
    return this.#parts.lifecycle.sources.texts;
  }

  /** What `showValue` keeps on screen, by label. */
  get shownValues(): ReadonlyMap<string, ShownValue> {
    return this.#parts.capabilities.get('screen')?.values ?? new Map();
  }

  /** The actor and zoom that `cameraFollow` has asked for. */
  get cameraShot(): Shot | undefined {
    return this.#parts.capabilities.get('screen')?.shot;
  }

  /** @internal When that last changed. */
  get cameraShotSince(): number {
    return this.#parts.capabilities.get('screen')?.shotSince ?? -Infinity;
  }

  /** The frame that an actor shows now, if its `sprite` is a sheet. */
  frameOf(actor: Actor): Frame | undefined {
    const record = recordOf(actor);
    if (!record) throw new Mistake(`frameOf: expected an actor, got ${describe(actor)}`);
    return this.#parts.capabilities.get('animations')?.frameOf(record, this.time);
  }

  /** @internal The scene's sheet of this name, as it has been cut. */
  sheetOf(name: string): Sheet | undefined {
    return this.#parts.capabilities.get('animations')?.sheetOf(name);
  }

  /** @internal How far a frame may reach beyond its actor's box. */
  get sheetReach(): number {
    return this.#parts.capabilities.get('animations')?.reach ?? 0;
  }

  /** The URL of an image that a `sprite` names: embedded in the scene, or beside it. */
  imageUrl(path: string): string {
    return this.#parts.provenance?.imageUrl(path) ?? path;
  }

  /** @internal Which of the Tiled map's objects an actor came from, for the renderer. */
  mapObjectOf(actor: Actor): number | undefined {
    return this.#parts.provenance?.mapObjects.get(actor);
  }

  space(name: string): Space {
    check('space', 'name', 'string', name);
    return spaceOf(name, () => this.actors, this.#parts.lifecycle.pausedSpaces);
  }

  /**
   * Gives a script, module, component or declaration a new text. If it compiles and no import is broken, the actors
   * that use it start again with their poses, props and properties. If not, it rejects and they go on.
   */
  reload(file: string, source: string): Promise<void>;
  /** Changes several files together. */
  reload(files: Readonly<Record<string, string>>): Promise<void>;
  reload(file: string | Readonly<Record<string, string>>, source?: string): Promise<void> {
    this.#requireOpen('reload');
    if (!isRecord(file)) check('reload', 'file', 'string', file);
    const texts = (typeof file === 'string' ? { [file]: source } : { ...file }) as Record<string, string>;
    for (const text of Object.values(texts)) check('reload', 'source', 'string', text);
    const { lifecycle } = this.#parts;
    // Each is checked against what those before it have changed.
    const reloaded = Promise.all([import('./reload.ts'), ...lifecycle.compiling]);
    return lifecycle.awaited(reloaded.then(([{ reload }]) => reload(this.#parts, texts)));
  }

  /** The text of a .d.ts file, or of a file for the Lua language server, with the host's commands and reads. */
  scriptTypes(language: 'ts' | 'lua'): string {
    if (language !== 'ts' && language !== 'lua')
      throw new Mistake(`scriptTypes: language must be "ts" or "lua", got ${describe(language)}`);
    return (language === 'ts' ? scriptTypings : luaDefinitions)(this.#parts.commands);
  }

  /** A self-contained scene of the stage as it is now. When that is loaded, scripts go on if the stage is `resumable`, and else start again. */
  async save(): Promise<Scene> {
    this.#requireOpen('save');
    const snapshot = takeSnapshot(this.#parts);
    const [taken, { writeScene }] = await Promise.all([snapshot, import('./write-scene.ts')]);
    return writeScene(taken);
  }

  stats(): Stats {
    const { roster, pool, queues, clock, control, components } = this.#parts;
    const steered = !!control.body && control.way.some(Boolean);
    const { pace, mainMs } = clock.gauge;
    return {
      ...pace,
      actors: roster.size,
      workers: pool.connections.length,
      exchanges: pool.connections.filter((connection) => connection.exchange).length,
      commands: queues.performed,
      queued: queues.depth,
      mainMs,
      workerMs: pool.workerMs,
      behind: clock.behind,
      idle: clock.idle && !steered && !components.pending,
    };
  }

  /** Stops every script, and ends the workers and the frame loop. Poses and props can still be read. */
  dispose(): Promise<void> {
    if (this.#disposal) return this.#disposal;
    const { clock, lifecycle, pool } = this.#parts;
    this.#stopLoop?.();
    clock.stopped = true;
    this.#disposal = pool.dispose();
    lifecycle.close();
    return this.#disposal;
  }

  #setKey(what: string, key: string, down: boolean, details: KeyDetails): void {
    check(what, 'key', 'string', key);
    checkKeys(what, details, ['code', 'char', 'repeat']);
    const { code, char, repeat = false } = details;
    check(what, 'code', 'string', code ?? '');
    check(what, 'char', 'string', char ?? '');
    check(what, 'repeat', 'boolean', repeat);
    const { world, control, lifecycle } = this.#parts;
    const name = keyName(key);
    const changed = world.setKey(name, down);
    control.setPlace(name, down ? placeName(key, code) : undefined);
    if (changed) lifecycle.broadcast(down ? 'key' : 'keyUp', name, this.time);
    if (!changed && !(down && repeat)) return;
    const typed = char ?? (name === 'space' ? ' ' : /^.$/su.test(key) ? key : '');
    lifecycle.broadcast('stagecue:key', { key: name, code, down, repeat, char: down ? typed : '' }, this.time);
  }

  #requireOpen(what: string): void {
    if (this.#parts.clock.stopped) throw new Mistake(`${what}: the stage has been disposed`);
  }
}
