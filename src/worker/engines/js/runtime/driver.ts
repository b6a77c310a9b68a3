import { Style } from './conventions.ts';
import { type Body, ENTERED, type Fn, type Note, setCall, throwing } from './calling.ts';
import { cannotWait, type Faults } from './faults.ts';
import { DETACHED, type Ending, Frame, PLAIN, PROMISED, TASK } from './frame.ts';
import type { Jobs } from './jobs.ts';
import { PARKED, type Port, type Row, type ShownCall } from './port.ts';
import { createPromises, type Promises } from './promises.ts';

/** A callback of `forEach` takes two frames a level, and still recurses more than 10,000 deep. */
const MOST_DEPTH = 32_000;
/** Calls between two signs of life. */
const CALLS = 10_000;

// What a twin can ask for.
const CALL = 0;
const COMMAND = 1;
const AWAIT = 2;
const PAUSE = 3;
const BEGUN = 4;

/** A script is asked to pause once in this many commands that could have waited and did not. */
const UNWAITED = 200;
/** How many twins may be under way on the engine's own stack. */
const MOST_EAGER = 16;

interface Step {
  readonly done?: boolean;
  readonly value: unknown;
}

/** A twin that was started by its caller and then yielded, with the request that it left. */
type Begun = [
  body: Body,
  yielded: unknown,
  request: number,
  subject: unknown,
  detail: number,
  command: Row,
  detaching: boolean,
];

/**
 * Runs twins. It keeps their calls as a chain of frames, so that depth takes no stack and a task can be parked anywhere.
 *
 * - A twin leaves a request here and yields at once, so there is never more than one.
 * - When a task waits, its root is cut from its caller, which goes on with a promise.
 * - When a script is pre-empted, its callers stay with it and its jobs are put aside, so nothing else of it runs.
 */
export class Driver {
  readonly promises: Promises;
  /** The frame that runs. */
  frame: Frame | undefined = undefined;
  /** The frames that have called plain code, which has called a twin. Under them nothing can be pre-empted. */
  readonly pinned: (Frame | undefined)[] = [];
  /** The script has been ended, and every error is to unwind it. */
  ended = false;
  /** The script has been pre-empted, or stopped by the debugger. */
  suspended = false;
  /** The debugger's: it hears of each command and pause. */
  onAction: ((place: number) => void) | undefined = undefined;

  private request = CALL;
  /** The body to call, the command's arguments, the value to await or the debugger's stack. */
  private subject: unknown = undefined;
  /** The style of the body, the handle of the command's actor, or whether a pause is sure. */
  private detail = 0;
  private command!: Row;
  private detaching = false;
  private calls = CALLS;
  private eager = 0;
  private unwaited = 0;

  constructor(
    private readonly port: Port,
    private readonly faults: Faults,
    private readonly jobs: Jobs,
  ) {
    this.promises = createPromises(
      jobs,
      (task) => this.start(task),
      (twin) => this.callback(twin),
    );
  }

  enter(body: Body, style: number): typeof ENTERED {
    this.request = CALL;
    this.subject = body;
    this.detail = style;
    return ENTERED;
  }

  /**
   * Does what `enter` does, but starts the twin at once and returns its result if it never yields. Most calls end so,
   * and then need no frame, which more than halves the time of bench/programs/calls.js on QuickJS.
   * The twin must not be one that gives a promise.
   */
  attempt(body: Body, style: number): unknown {
    if (this.eager >= MOST_EAGER || this.onAction || this.calls === 1) return this.enter(body, style);
    this.calls--;
    this.eager++;
    let step;
    try {
      step = body.next();
    } catch (error) {
      if (this.ended) throw error;
      // It goes by the frames after all, which note the calls that it comes out of.
      return this.enter(throwing(error), style);
    } finally {
      this.eager--;
    }
    if (step.done) return step.value;
    this.subject = [body, step.value, this.request, this.subject, this.detail, this.command, this.detaching];
    this.request = BEGUN;
    this.detail = style;
    this.detaching = false;
    return ENTERED;
  }

  give(command: Row, target: number, args: unknown[]): typeof ENTERED {
    this.request = COMMAND;
    this.command = command;
    this.subject = args;
    this.detail = target;
    return ENTERED;
  }

  await(value: unknown): void {
    this.request = AWAIT;
    this.subject = value;
  }

  /** Unless it is `sure`, only a call that has waited is paused. With a stack, the pause is the debugger's. */
  pause(sure: boolean, stack?: ShownCall[]): void {
    this.request = PAUSE;
    this.subject = stack;
    this.detail = Number(sure);
  }

  /** Makes the call or command that has been requested a task of its own. */
  detach(): void {
    if (this.request === COMMAND)
      this.enter(this.giving(this.command, this.detail, this.subject as unknown[]), Style.builtIn);
    this.detaching = true;
  }

  /** A function of one argument that only a twin or the worker calls, and which needs no more than that. */
  callback(twin: (value: never) => Body): Fn {
    return setCall(
      () => {},
      (_: unknown, value: never) => this.enter(twin(value), Style.builtIn),
    );
  }

  *giving(command: Row, target: number, args: unknown[]): Body {
    this.give(command, target, args);
    return yield 0;
  }

  *awaiting(value: unknown, place = 0): Body {
    this.await(value);
    return yield place;
  }

  /** Runs a task until it ends or parks. */
  start(body: Body): void {
    this.unwaited = 0;
    this.run(new Frame(body, Style.builtIn, undefined, this.faults.place).beginTask(TASK), false, undefined);
  }

  resume(frame: Frame, failed: boolean, value: unknown): void {
    if (frame.aside) this.takeUp(frame, failed);
    this.faults.place = frame.place;
    this.unwaited = 0;
    this.run(frame, failed, value);
  }

  /** Carries out the call that has been requested, for code that cannot wait. Returns its result or its promise. */
  finish(): unknown {
    const begun = this.request === BEGUN ? (this.subject as Begun) : undefined;
    const frame = new Frame(begun?.[0] ?? (this.subject as Body), this.detail, undefined, this.faults.place);
    frame.beginTask(this.takeEnding(frame.style) ?? PLAIN);
    this.pinned.push(this.frame);
    try {
      return this.run(frame, false, undefined, begun);
    } finally {
      this.frame = this.pinned.pop();
    }
  }

  /** Forgets a script that was ended by force. */
  reset(): void {
    this.ended = this.detaching = false;
    this.frame = this.subject = undefined;
    this.pinned.length = this.eager = 0;
    this.jobs.take();
  }

  private takeEnding(style: number): Ending | undefined {
    if (!this.detaching) return style & Style.async ? PROMISED : undefined;
    this.detaching = false;
    return style & (Style.async | Style.waits) ? PROMISED : DETACHED;
  }

  private takeUp(frame: Frame, failed: boolean): void {
    const { thrown, backlog } = frame.aside!;
    frame.aside = undefined;
    if (backlog) this.jobs.restore(backlog);
    if (thrown && !failed) this.faults.latest = thrown;
  }

  /** Every command comes through here, and QuickJS pays for each instruction. So the way of one that waits is kept short. */
  private run(frame: Frame, failed: boolean, value: unknown, begun?: Begun): unknown {
    const faults = this.faults;
    for (;;) {
      this.frame = frame;
      let step: Step;
      try {
        step = begun ? this.recall(begun) : failed ? frame.body.throw(value) : frame.body.next(value);
        failed = false;
      } catch (error) {
        if (this.ended) throw error;
        step = { done: true, value: error };
        failed = true;
      }
      value = step.value;
      begun = undefined;

      if (step.done) {
        if ((frame.waited || frame.style & Style.waits) && !failed && this.adopt(frame, value)) continue;
        const caller = frame.caller;
        if (frame.root === frame && frame.ending !== PLAIN && (frame.ending !== DETACHED || frame.promise)) {
          value = this.endTask(frame, failed, value);
          failed = false;
        } else if (frame.waited) caller!.waited = true;
        if (!caller && failed) throw value;
        if (!caller) return value;
        frame = caller;
        faults.place = frame.place;
        if (failed) faults.thrown(value, frame.place, true);
        continue;
      }

      if (this.onAction && typeof value !== 'number') value = (frame.note = value as Note).place;
      faults.place = value ? (frame.place = value as number) : frame.place;
      const subject = this.subject;
      this.subject = undefined;
      try {
        if (this.request === COMMAND) {
          const command = this.command;
          if (frame.root.ending === PLAIN && command.waits)
            throw cannotWait(command.hidden ? 'this call' : command.name);
          if (this.onAction) this.onAction(frame.place);
          value = this.port.call(command.index, this.detail, subject as unknown[], frame.place, frame);
          if (value !== PARKED) {
            if (command.waits || command.dear) frame = this.pace(frame, command, value);
            continue;
          }
        } else if (this.request === AWAIT) this.subscribe(frame, subject);
        else {
          value = undefined;
          if (this.request === BEGUN) begun = subject as Begun;
          if (this.request !== PAUSE) frame = this.call(frame, begun ? begun[0] : (subject as Body));
          else if (this.suspend(frame, subject as ShownCall[] | undefined)) return undefined;
          continue;
        }
      } catch (error) {
        if (this.ended) throw error;
        failed = true;
        begun = undefined;
        value = faults.pin(error, frame.place);
        continue;
      }

      frame.waited = true;
      if (faults.latest) frame.aside = { thrown: faults.latest };
      if (frame.root.ending === TASK) return undefined;
      const { root } = frame;
      const { caller } = root;
      value = root.promise ??= this.promises.create();
      if (!caller) return value;
      root.caller = undefined;
      root.base = 0;
      frame = caller;
    }
  }

  /** Puts back the request that a twin left when its caller started it. */
  private recall(begun: Begun): Step {
    [, , this.request, this.subject, this.detail, this.command, this.detaching] = begun;
    return { done: false, value: begun[1] };
  }

  private call(caller: Frame, body: Body): Frame {
    const style = this.detail;
    const frame = new Frame(body, style, caller, caller.place);
    if (this.detaching || style & Style.async) frame.beginTask(this.takeEnding(style)!);
    if (frame.depth + frame.root.base! > MOST_DEPTH) throw new RangeError('stack overflow');
    if (--this.calls) return frame;
    this.calls = CALLS;
    this.port.called(CALLS);
    return frame;
  }

  /** Within `instantly` a move does not wait, and a recursion has no loop to be pre-empted in, so it is pre-empted here. So is a script after a dear read. */
  private pace(frame: Frame, { waits }: Row, result: unknown): Frame {
    const isDue = waits ? ++this.unwaited % UNWAITED === 0 && this.port.spend(UNWAITED) : this.port.spend(0);
    return isDue ? new Frame(this.pausing(result), Style.builtIn, frame, frame.place) : frame;
  }

  private *pausing(result: unknown): Body {
    this.pause(true);
    yield 0;
    return result;
  }

  private subscribe(frame: Frame, value: unknown): void {
    this.promises.await(value, (failed, result) => this.resume(frame, failed, result));
  }

  private suspend(frame: Frame, stack: ShownCall[] | undefined): boolean {
    if (this.pinned.length || !(this.detail || frame.waited)) return false;
    if (!stack) this.onAction?.(frame.place);
    this.suspended = true;
    frame.aside = { thrown: this.faults.latest, backlog: this.jobs.pending ? this.jobs.take() : undefined };
    this.port.suspend(frame, stack ?? frame.place);
    return true;
  }

  /** A script's function that waits, and returns a promise, waits for that too. Returns whether this is one. */
  private adopt(frame: Frame, value: unknown): boolean {
    if (frame.style & Style.builtIn || frame.root.ending === PLAIN || !this.promises.is(value)) return false;
    if (frame.root === frame) return false;
    frame.body = this.awaiting(value);
    frame.style = Style.builtIn;
    return true;
  }

  /** Returns the task's promise, if it has one. */
  private endTask(root: Frame, failed: boolean, value: unknown): object | undefined {
    if (root.ending !== TASK) this.promises.settle((root.promise ??= this.promises.create()), failed, value);
    else if (failed) this.faults.fail(value);
    return root.promise;
  }
}
