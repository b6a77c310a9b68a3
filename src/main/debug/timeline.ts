import type { KeyDetails } from '../../shared/keys.ts';
import { messageOf } from '../../shared/values/mistake.ts';
import { check } from '../../shared/parameters.ts';
import { type CommandDefinition, type Scene, Stage, type StageOptions } from '../index.ts';
import { apply, fromStored, type Input, toStored } from './inputs.ts';
import {
  checkRecording,
  isRecording,
  type Outcome,
  RECORDING,
  type Recording,
  RECORDING_VERSION,
  type Settling,
} from './recording.ts';
import type { PointerInput } from '../../shared/pointer.ts';

export interface TimelineOptions {
  stage?: StageOptions;
  /** Host commands. Their results are recorded, and a replay uses those in place of calling them. */
  commands?: Readonly<Record<string, CommandDefinition>>;
  /** Called with each new stage, before its first tick. A rewind makes one. */
  onStage?: (stage: Stage) => void;
  /** Called with each input that has been done, also in a replay. An input keeps any further fields that it was given. */
  onInput?: (input: Input, result: unknown) => void;
}

/** A seek reports its progress, and can be overtaken, this often. */
const TICKS_AT_ONCE = 30;

/**
 * Plays a scene in lockstep and records what is done to it, so that any earlier moment can be
 * reached again by replay. Work is done in the order asked, between ticks. Playing on, or giving an
 * input other than `evaluate`, from an earlier moment discards what was recorded after it.
 */
export class Timeline {
  #stage!: Stage;
  #tick = 0;
  /** How many of the recorded inputs and calls the present stage has had. */
  #inputs = 0;
  #calls = 0;
  #work: Promise<unknown> = Promise.resolve();
  #ticking = false;
  /** Set when the present stage has been given up in mid-tick. */
  #broken = false;
  #seeks = 0;
  #disposed = false;
  /** By call: how to end the promise that a script is waiting for. */
  readonly #open = new Map<number, (outcome: Outcome) => void>();
  /** By call: how to make for real a call that was only replayed. */
  readonly #replayed = new Map<number, () => void>();
  /** The keys that are held, each with its place on the keyboard. */
  readonly #keys = new Map<string, KeyDetails['code']>();
  /** Where the pointer is, while it is pressed. */
  #pressed: PointerInput | undefined;
  #recording: Recording;
  /**
   * The whole recording, while texts are evaluated at an earlier moment. They go into a shortened copy
   * of it, which a seek drops and playing on keeps.
   */
  #whole: Recording | undefined;
  readonly #options: TimelineOptions;

  private constructor(recording: Recording, options: TimelineOptions) {
    this.#recording = recording;
    this.#options = options;
  }

  /** Opens a scene, or a recording, at its start. */
  static async open(source: string | URL | Scene | Recording, options: TimelineOptions = {}): Promise<Timeline> {
    const { seed, lua } = options.stage ?? {};
    const commands = Object.fromEntries(
      Object.entries(options.commands ?? {}).map(([name, { params }]) => [name, params ?? {}]),
    );
    const recording: Recording = isRecording(source)
      ? checkRecording(source)
      : {
          format: RECORDING,
          version: RECORDING_VERSION,
          scene: { ...(await Stage.pack(source)), ...(seed !== undefined && { seed }), ...(lua && { lua }) },
          ticks: 0,
          inputs: [],
          commands,
          calls: [],
        };
    const timeline = new Timeline(recording, options);
    await timeline.#restart();
    return timeline;
  }

  get stage(): Stage {
    return this.#stage;
  }

  /** Seconds from the start to the present moment, and to the last recorded one. */
  get position(): number {
    return this.#tick / 60;
  }

  get duration(): number {
    return (this.#whole ?? this.#recording).ticks / 60;
  }

  /** Plays on, by the nearest whole number of ticks. */
  advance(seconds: number): Promise<void> {
    check('advance', 'seconds', 'amount', seconds);
    return this.#inTurn(async () => {
      this.#branch();
      await this.#run(Math.round(seconds * 60));
      if (!this.#broken) this.#recording.ticks = this.#tick;
    });
  }

  /** Does something to the stage before the next tick, and records it. Resolves to its result. */
  async input(input: Input | ((stage: Stage) => Input | undefined)): Promise<unknown> {
    const { result } = await this.#inTurn(async () => {
      const given = typeof input === 'function' ? input(this.#stage) : input;
      if (!given) return {};
      if (given.kind === 'evaluate') this.#fork();
      else this.#branch();
      return this.#record(given);
    });
    return result;
  }

  /**
   * Goes to a recorded moment, before the inputs that were given then; or to the end, after them all.
   * A later seek overtakes it. `onProgress` gets a share from 0 to 1.
   */
  seek(seconds: number, onProgress?: (share: number) => void): Promise<void> {
    check('seek', 'seconds', 'amount', seconds);
    const seek = ++this.#seeks;
    // A tick that waits at a breakpoint would never let the seek have its turn.
    if (this.#ticking && this.#stage.paused) {
      this.#broken = true;
      void this.#stage.dispose();
    }
    return this.#inTurn(async () => {
      if (this.#whole) [this.#recording, this.#whole, this.#broken] = [this.#whole, undefined, true];
      const { ticks, inputs } = this.#recording;
      const goal = Math.min(ticks, Math.round(seconds * 60));
      const isWanted = (): boolean => seek === this.#seeks && !this.#disposed;
      const giveInputs = async (): Promise<void> => {
        while (inputs[this.#inputs]?.tick <= this.#tick) await this.#perform(inputs[this.#inputs++]).catch(() => {});
      };
      if (seek === this.#seeks && (goal < this.#tick || this.#broken)) await this.#restart();
      for (const from = this.#tick; this.#tick < goal && isWanted();) {
        await giveInputs();
        await this.#run(Math.min(goal, inputs[this.#inputs]?.tick ?? goal, this.#tick + TICKS_AT_ONCE) - this.#tick);
        onProgress?.((this.#tick - from) / (goal - from));
      }
      if (this.#tick === ticks && isWanted()) await giveInputs();
    });
  }

  /** A copy of the recording, which JSON can hold. */
  export(): Recording {
    return JSON.parse(JSON.stringify(this.#whole ?? this.#recording)) as Recording;
  }

  dispose(): Promise<void> {
    this.#disposed = this.#broken = true;
    return this.#stage.dispose();
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#work.then(work);
    this.#work = result.catch(() => {});
    return result;
  }

  async #run(ticks: number): Promise<void> {
    if (this.#broken) return;
    this.#ticking = true;
    try {
      await this.#stage.advance(ticks / 60);
      this.#tick += ticks;
    } finally {
      this.#ticking = false;
    }
  }

  async #restart(): Promise<void> {
    const { scene, commands } = this.#recording;
    const stage = await Stage.load(scene, { ...this.#options.stage, seed: undefined, lua: undefined });
    void this.#stage?.dispose();
    if (this.#disposed) return stage.dispose();
    this.#stage = stage;
    this.#tick = this.#inputs = this.#calls = 0;
    this.#broken = false;
    this.#pressed = undefined;
    for (const each of [this.#open, this.#replayed, this.#keys]) each.clear();
    for (const [name, params] of Object.entries(commands))
      stage.define(name, { params, run: (...args) => this.#call(name, args) });
    this.#options.onStage?.(stage);
  }

  get #hasFuture(): boolean {
    return this.#tick < this.#recording.ticks || this.#inputs < this.#recording.inputs.length;
  }

  /** Sets the recorded future aside, if there is any. */
  #fork(): void {
    if (this.#whole || !this.#hasFuture) return;
    const { inputs, calls } = (this.#whole = this.#recording);
    this.#recording = {
      ...this.#whole,
      ticks: this.#tick,
      inputs: inputs.slice(0, this.#inputs),
      calls: calls.slice(0, this.#calls),
    };
  }

  /** Drops the recorded future. Keys and a pointer held then are let go, and calls that were open then are made again. */
  #branch(): void {
    if (this.#broken) return;
    this.#fork();
    if (!this.#whole && !this.#replayed.size) return;
    this.#whole = undefined;
    for (const [key, code] of this.#keys)
      void this.#record({ kind: 'keyUp', key, details: code === undefined ? undefined : { code } });
    if (this.#pressed) void this.#record({ kind: 'pointer', pointer: { ...this.#pressed, kind: 'up' } });
    for (const redo of this.#replayed.values()) redo();
    this.#replayed.clear();
  }

  #record(input: Input | Settling): Promise<{ result?: unknown }> {
    const stored = { ...toStored(input, this.#stage), tick: this.#tick };
    this.#inputs = this.#recording.inputs.push(stored);
    return this.#perform(stored);
  }

  /** The result is boxed, since that of an evaluated text may need ticks that are yet to be played. */
  async #perform(stored: Input | Settling): Promise<{ result?: unknown }> {
    const input = fromStored(stored, this.#stage);
    if (input.kind === 'settle') {
      this.#replayed.delete(input.call);
      return { result: this.#open.get(input.call)?.(input) };
    }
    if (input.kind === 'keyDown') this.#keys.set(input.key, input.details?.code);
    if (input.kind === 'keyUp') this.#keys.delete(input.key);
    if (input.kind === 'pointer' && (this.#pressed || input.pointer?.kind === 'down'))
      this.#pressed = input.pointer?.kind === 'up' ? undefined : input.pointer;
    const result = Promise.resolve(apply(input, this.#stage));
    result.catch(() => {});
    const value = input.kind === 'evaluate' ? undefined : await result;
    this.#options.onInput?.(input, value);
    return { result };
  }

  #call(name: string, args: Parameters<CommandDefinition['run']>): unknown {
    const [stage, { calls }, call] = [this.#stage, this.#recording, this.#calls++];
    const run = (): unknown => {
      const definition = this.#options.commands?.[name];
      if (definition) return definition.run(...args);
      throw new Error('the recording has no result for this call');
    };
    const settle = (outcome: Outcome): void =>
      void this.#inTurn(async () => {
        if (stage === this.#stage && !this.#broken) await this.#record({ kind: 'settle', call, ...outcome });
      });
    const watch = (result: unknown): void =>
      void Promise.resolve(result).then(
        (value) => settle({ failed: false, value }),
        (error) => settle({ failed: true, value: messageOf(error) }),
      );

    if (call < calls.length) {
      if (!calls[call]) this.#replayed.set(call, () => watch(new Promise((resolve) => resolve(run()))));
    } else {
      try {
        const value = run();
        calls[call] = value instanceof Promise ? null : toStored({ failed: false, value }, stage);
        if (value instanceof Promise) watch(value);
      } catch (error) {
        calls[call] = { failed: true, value: messageOf(error) };
      }
    }
    const outcome = calls[call];
    if (outcome?.failed) throw new Error(outcome.value as string);
    if (outcome) return fromStored(outcome.value, stage);
    return new Promise((resolve, reject) => {
      this.#open.set(
        call,
        ({ failed, value }) => (this.#open.delete(call), failed ? reject(new Error(value as string)) : resolve(value)),
      );
    });
  }
}
