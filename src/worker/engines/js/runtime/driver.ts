import { Style } from './conventions.ts';
import { type Body, ENTERED, type Fn, type Note, setCall, throwing } from './calling.ts';
import { cannotWait, type Faults } from './faults.ts';
import { type Ending, Frame } from './frame.ts';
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
    this.run(new Frame(body, Style.builtIn, undefined, this.faults.place).beginTask('task'), false, undefined);
  }

  resume(frame: Frame, failed: boolean, value: unknown): void {
    if (frame.backlog) {
      this.jobs.restore(frame.backlog);
      frame.backlog = undefined;
    }
    if (frame.thrown) {
      if (!failed) this.faults.latest = frame.thrown;
      frame.thrown = undefined;
    }
    this.faults.place = frame.place;
    this.unwaited = 0;
    this.run(frame, failed, value);
  }

  /** Carries out the call that has been requested, for code that cannot wait. Returns its result or its promise. */
  finish(): unknown {
    const begun = this.request === BEGUN ? (this.subject as Begun) : undefined;
    const frame = new Frame(begun?.[0] ?? (this.subject as Body), this.detail, undefined, this.faults.place);
    frame.beginTask(this.takeEnding(frame.style) ?? 'plain');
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
    if (!this.detaching) return style & Style.async ? 'promised' : undefined;
    this.detaching = false;
    return style & (Style.async | Style.waits) ? 'promised' : 'detached';
  }

  private run(frame: Frame, failed: boolean, value: unknown, begun?: Begun): unknown {
    const { faults } = this;
    for (;;) {
      let done: boolean | undefined = true;
      this.frame = frame;
      try {
        if (begun) {
          [, value, this.request, this.subject, this.detail, this.command, this.detaching] = begun;
          done = false;
          begun = undefined;
        } else ({ done, value } = failed ? frame.body.throw(value) : frame.body.next(value));
        failed = false;
      } catch (error) {
        if (this.ended) throw error;
        failed = true;
        value = error;
      }

      if (done) {
        if ((frame.waited || frame.style & Style.waits) && !failed && this.adopt(frame, value)) continue;
        const { caller } = frame;
        if (frame.root === frame && frame.ending !== 'plain' && (frame.ending !== 'detached' || frame.promise)) {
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

      if (typeof value !== 'number') frame.place = (frame.note = value as Note).place;
      else if (value) frame.place = value;
      const { subject, request } = this;
      faults.place = frame.place;
      value = this.subject = undefined;
      try {
        if (request === CALL) {
          frame = this.call(frame, subject as Body);
          continue;
        }
        if (request === BEGUN) {
          frame = this.call(frame, (subject as Begun)[0]);
          begun = subject as Begun;
          continue;
        }
        if (request === PAUSE) {
          if (this.suspend(frame, subject as ShownCall[] | undefined)) return undefined;
          continue;
        }
        if (request === AWAIT) this.subscribe(frame, subject);
        else if ((value = this.carryOut(frame, subject as unknown[])) !== PARKED) {
          if (this.command.waits) frame = this.pace(frame, value);
          else if (this.command.dear && this.port.spend(0))
            frame = new Frame(this.pausing(value), Style.builtIn, frame, frame.place);
          continue;
        }
      } catch (error) {
        if (this.ended) throw error;
        failed = true;
        value = faults.pin(error, frame.place);
        continue;
      }

      frame.waited = true;
      if (faults.latest) frame.thrown = faults.latest;
      const { root } = frame;
      if (root.ending === 'task') return undefined;
      const { caller } = root;
      value = root.promise ??= this.promises.create();
      if (!caller) return value;
      root.caller = undefined;
      root.base = 0;
      frame = caller;
    }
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

  /** Within `instantly` a move does not wait, and a recursion has no loop to be pre-empted in, so it is pre-empted here. */
  private pace(frame: Frame, result: unknown): Frame {
    if (++this.unwaited % UNWAITED || !this.port.spend(UNWAITED)) return frame;
    return new Frame(this.pausing(result), Style.builtIn, frame, frame.place);
  }

  private *pausing(result: unknown): Body {
    this.pause(true);
    yield 0;
    return result;
  }

  private carryOut(frame: Frame, args: unknown[]): unknown {
    const { command } = this;
    if (command.waits && frame.root.ending === 'plain') throw cannotWait(command.hidden ? 'this call' : command.name);
    this.onAction?.(frame.place);
    return this.port.call(command, this.detail, args, frame.place, frame);
  }

  private subscribe(frame: Frame, value: unknown): void {
    this.promises.await(value, (failed, result) => this.resume(frame, failed, result));
  }

  private suspend(frame: Frame, stack: ShownCall[] | undefined): boolean {
    if (this.pinned.length || !(this.detail || frame.waited)) return false;
    if (!stack) this.onAction?.(frame.place);
    this.suspended = true;
    if (this.jobs.pending) frame.backlog = this.jobs.take();
    if (this.faults.latest) frame.thrown = this.faults.latest;
    this.port.suspend(frame, stack ?? frame.place);
    return true;
  }

  /** A script's function that waits, and returns a promise, waits for that too. Returns whether this is one. */
  private adopt(frame: Frame, value: unknown): boolean {
    if (frame.style & Style.builtIn || frame.root.ending === 'plain' || !this.promises.is(value)) return false;
    if (frame.root === frame) return false;
    frame.body = this.awaiting(value);
    frame.style = Style.builtIn;
    return true;
  }

  /** Returns the task's promise, if it has one. */
  private endTask(root: Frame, failed: boolean, value: unknown): object | undefined {
    if (root.ending !== 'task') this.promises.settle((root.promise ??= this.promises.create()), failed, value);
    else if (failed) this.faults.fail(value);
    return root.promise;
  }
}
