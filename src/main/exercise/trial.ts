import type { Language, Script } from '../../shared/actor-spec.ts';
import { Mistake, type Problem, SourceError } from '../../shared/values/mistake.ts';
import { mapLeaves, type Value, weightOf } from '../../shared/values/values.ts';
import type { ActorRecord } from '../actors/actor-record.ts';
import { actorOf, recordOf } from '../actors/actor.ts';
import type { Actor, Fault, Stage, StageEvents } from '../index.ts';
import { nextTurn } from '../platform/frame-loop.ts';
import { partsOf } from '../stage/stage.ts';
import { checkGlobals, VERDICT } from './check-globals.ts';
import type { ReadExercise, World } from './read-exercise.ts';
import { type Deeds, LONG_LIST, type Names, runReport } from './run-report.ts';
import { ScriptedInput } from './scripted-input.ts';
import type { Say, WorldVerdict } from './verdict.ts';

const TICK = 1 / 60;
/** How many prints and commands a check can be given, and the weight of their values. */
const MOST_DEEDS = 50_000;
const MOST_WEIGHT = 8 * 2 ** 20;
/** Limits count each script alone, so a crowd of busy ones is ended by the milliseconds that they take in all. */
const MOST_WORK_MS = 60_000;
/** A script that only waits for more keys has finished this many seconds after the last. */
const AFTER_KEYS = 1;
/** `finish` lets a page draw this often, in ticks. */
const TURN_EVERY = 600;

/** @internal */
export interface TrialSetting {
  readonly exercise: ReadExercise;
  readonly world: World;
  readonly seed: number | undefined;
  readonly say: Say;
  /** Gives what the model did here, for comparing with what this script has done, or else why that is not known. */
  readonly model: (own: Deeds) => Promise<Deeds | string>;
}

/** The learner's actor has a list of what is forbidden, and hands it down to all that it spawns. */
const isLearners = (record: ActorRecord): boolean => !!record.scriptOptions.forbids;

/**
 * One run of a script in one world, under the check.
 *
 * - It moves only by `tick`, in lockstep, so it has one verdict however and wherever it is watched.
 * - The first verdict stands, except that any fault of the learner's in the same tick goes before it.
 */
export class Trial {
  /** Set by the tick that ends the trial. */
  verdict: WorldVerdict | undefined;
  /** @internal */
  input: ScriptedInput | undefined;
  readonly #setting: TrialSetting;
  readonly #names: Names;
  readonly #prints: string[] = [];
  readonly #commands: Deeds['commands'][number][] = [];
  #script!: Required<Script>;
  #check: ActorRecord | undefined;
  #pending: WorldVerdict | undefined;
  #hasFinished = false;
  #weight = 0;
  #ticks = 0;

  /** @internal */
  constructor(
    readonly stage: Stage,
    /** The actor that runs the learner's script. */
    readonly learner: Actor,
    setting: TrialSetting,
  ) {
    this.#setting = setting;
    const { check, modules } = setting.exercise;
    const words = new Set(
      [check.source, ...Object.values(modules)].join().match(/\b(prints|commands|drawing|model)\b/g),
    );
    this.#names = (word) => words.has(word);
    const { commands, directs = false, forbid = [] } = setting.exercise.file;
    const record = recordOf(learner)!;
    record.scriptOptions = { ...record.scriptOptions, ...(commands && { commands }), directs, forbids: forbid };
  }

  /** The actor that runs the check. No script can sense it. */
  get check(): Actor | undefined {
    return this.#check && actorOf(this.#check);
  }

  /** @internal */
  get deeds(): Deeds {
    const drawing = this.stage.drawingOf((actor) => isLearners(recordOf(actor)!));
    return { prints: this.#prints, commands: this.#commands, drawing };
  }

  /**
   * Gives the learner its script, and starts the check. A script that does not compile has its verdict
   * at once. With `checked: false` there is no check and no scripted input, and the stage is yours to play.
   */
  async begin({ language, source }: Script, { checked = true } = {}): Promise<void> {
    const { stage, learner } = this;
    const { exercise, world, seed, say } = this.#setting;
    const { lifecycle, crossing } = partsOf(stage);
    this.#script = { language, source, name: `${learner.name}.${language}` };
    const compiled = learner.run(this.#script).catch((error: unknown) => {
      if (!(error instanceof SourceError)) throw error;
      learner.stop();
      this.verdict = this.#faultVerdict(error);
    });
    if (!checked) return compiled;
    const { check } = exercise;
    const engine: Language = check.language === 'lua' ? 'lua' : 'js';
    const globals = { language: engine, source: checkGlobals[engine], name: 'stagecue/check' };
    const about = {
      name: world.name,
      number: exercise.worlds.indexOf(world) + 1,
      seed,
      answers: world.answers,
      keys: world.keys.map(({ key }) => key),
    };
    const props = crossing.fromHost('world', { learner, world: about }) as Record<string, unknown>;
    this.#check = lifecycle.add({ name: 'check', props, sealed: true }, stage.time, undefined, true);
    await Promise.all([compiled, actorOf(this.#check).run([globals, check])]);
    this.input = new ScriptedInput(stage, world, say, (message) => this.#conclude({ passed: false, message }));
    stage.on('command', (command) => this.#overhear(command));
    stage.on('print', ({ actor, text }) => {
      if (this.#admits(actor, 'prints', text)) this.#prints.push(text);
    });
    stage.on('fault', (fault) => this.#onFault(fault));
    // Scripts that start again would be judged on two runs.
    stage.on('restart', () => this.#conclude({ passed: false, message: say('The script takes too long to run.') }));
  }

  /** Runs 1/60 s. Await it before the next. */
  async tick(): Promise<void> {
    if (this.verdict) return;
    const { input, stage } = this;
    if (!input) throw new Mistake('tick: the trial has no check; call begin first');
    const { exercise, say, model } = this.#setting;
    const { clock, lifecycle, pool } = partsOf(stage);
    const { seconds } = exercise;
    const fail = (message: string): void => this.#conclude({ passed: false, message });
    input.press();
    await stage.advance(TICK);
    const isLate = ++this.#ticks >= Math.ceil(seconds / TICK - 1e-6);
    const isStill = clock.idle && !input.hasKeysLeft && stage.stats().idle;

    if (!this.#pending && !this.#hasFinished && (isStill || this.#learnerHasEnded(input))) {
      this.#hasFinished = true;
      const { deeds } = this;
      const report = runReport(this.#script, deeds, await model(deeds), this.#names, say);
      // It is bounded already, and a drawing may be larger than what scripts can send to each other.
      const value = mapLeaves(report, (leaf) => (recordOf(leaf) ? BigInt(recordOf(leaf)!.id) : leaf)) as Value;
      lifecycle.send(this.#check!, 'finished', value, stage.time);
    } else if (isStill)
      this.#conclude({ passed: false, message: say('The check ended without a verdict.'), broken: true });
    else if (isLate && this.#hasFinished) fail(say('The check gave no verdict within {seconds} seconds.', { seconds }));
    else if (isLate) fail(say('The script had not finished after {seconds} seconds.', { seconds }));
    else if (pool.workerMs > MOST_WORK_MS) fail(say('The script takes too long to run.'));
    this.verdict = this.#pending;
  }

  /** Runs to the verdict, as fast as it can. */
  async finish(signal?: AbortSignal): Promise<WorldVerdict> {
    while (!this.verdict) {
      signal?.throwIfAborted();
      await this.tick();
      if (this.#ticks % TURN_EVERY === 0) await nextTurn();
    }
    return this.verdict;
  }

  #learnerHasEnded({ endsAt }: ScriptedInput): boolean {
    const { lifecycle, queues } = partsOf(this.stage);
    const keysAreOver = this.stage.time >= endsAt + AFTER_KEYS && !queues.hasBusy;
    const hasEnded = (record: ActorRecord): boolean =>
      record.processes.every(({ done, isComponents }) => done || isComponents) ||
      (keysAreOver && !record.newest && !record.head);
    if (!hasEnded(recordOf(this.learner)!)) return false;
    return [...lifecycle.records.values()].every((record) => !isLearners(record) || hasEnded(record));
  }

  #overhear({ by, name, args, line }: StageEvents['command']): void {
    if (by === this.check && name === 'send' && args[1] === VERDICT) {
      const { passed, message } = args[2] as WorldVerdict;
      this.#conclude({ passed, message: message || this.#setting.say(passed ? 'Solved!' : 'Not solved yet.') });
    } else if (name !== 'print' && this.#admits(by, 'commands', args)) this.#commands.push({ name, args, line });
  }

  /** Whether a print or a command is to be kept for the check. */
  #admits(actor: Actor, list: 'prints' | 'commands', value: unknown): boolean {
    const { length } = list === 'prints' ? this.#prints : this.#commands;
    if (!isLearners(recordOf(actor)!) || (length > LONG_LIST && !this.#names(list))) return false;
    this.#weight += weightOf(value);
    if (this.#weight <= MOST_WEIGHT && length < MOST_DEEDS) return true;
    this.#conclude({
      passed: false,
      message: this.#setting.say('The script prints or commands too much to be checked.'),
    });
    return false;
  }

  #onFault(fault: Fault): void {
    if (!isLearners(recordOf(fault.actor)!)) {
      const message = `${fault.file}:${fault.line}: ${fault.message}`;
      this.#conclude({
        passed: false,
        message: this.#setting.say('The exercise has a mistake: {message}', { message }),
        broken: true,
      });
    } else if (!this.#pending?.fault) this.#pending = this.#faultVerdict({ ...fault, ...fault.from });
  }

  #faultVerdict({ file, line, message: cause }: Problem): WorldVerdict {
    const message = cause.endsWith('(limits.compute)')
      ? this.#setting.say('This may be a loop that never ends. Check what should stop it: {message}', {
          message: cause,
        })
      : cause;
    const text =
      file === this.#script.name
        ? this.#setting.say('Line {line}: {message}', { line, message })
        : `${file}:${line}: ${message}`;
    return { passed: false, message: text, fault: { file, line, message } };
  }

  #conclude(verdict: WorldVerdict): void {
    this.#pending ??= verdict;
  }
}
