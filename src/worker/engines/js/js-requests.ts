import { builtIn, type Command } from '../../../shared/commands.ts';
import { outOfMemory } from '../../../shared/values/limits.ts';
import { messageOf, Mistake, nowhere, type Place, SourceError } from '../../../shared/values/mistake.ts';
import type { Value } from '../../../shared/values/values.ts';
import { Callback, type Outcome } from '../engine.ts';
import type { FullHost } from '../extras.ts';
import type { Wait } from '../wait.ts';
import { type JsProgram, JsPrograms } from './js-programs.ts';
import type { FoundModule, ShownCall } from './runtime/port.ts';
import type { Holdings, Requests, Vm } from './vm.ts';

/** Loop passes that count as one step. */
const PACE = 1.5;
/** Calls that a script may make with no counted loop between them. */
const MOST_CALLS = 30_000_000;

/** Follows one run of a script's code at a time, and answers what it asks of the worker. */
export class JsRequests implements Requests {
  ended = false;
  programs!: JsPrograms;
  private vm!: Vm;
  private readonly commands: Command[] = [];
  private readonly byName = new Map<string, Command>();
  private realm = 0;
  private calls = 0;
  /** The latest place in this run at which the script has warned of a slow built-in. */
  private warnedAt: Place | undefined = undefined;

  constructor(private readonly host: FullHost) {}

  connect(vm: Vm): void {
    this.vm = vm;
    const globals = new Set(vm.enter('names') as string[]);
    this.programs = new JsPrograms(vm, { commands: this.byName, globals, debug: this.host.debug });
  }

  define(command: Command): void {
    this.commands[command.index] = command;
    if (!command.hidden) this.byName.set(command.name, command);
  }

  begin(realm: Holdings): void {
    this.realm = realm.id;
    this.calls = 0;
    this.warnedAt = undefined;
    this.vm.begin(realm);
  }

  finish(): void {
    this.vm.audit?.();
    if (this.host.fatalError) this.end();
    this.vm.finish();
    if (!this.ended) return;
    this.ended = false;
    this.vm.enter('reset');
  }

  end(place?: number): void {
    if (this.ended) return;
    if (this.host.fatalError) this.host.fail({ ...this.locate(place), message: '' });
    this.ended = true;
    this.vm.stop();
  }

  command(index: number, target: number, args: unknown[], place: number): Outcome {
    const command = this.commands[index];
    try {
      // A warning is rare, so it can afford to look through the stack for its line.
      const at = command === builtIn.$warn ? this.locate() : place > 0 ? this.programs.place(place) : nowhere;
      const result = this.host.call(command, target, args, at);
      if (this.host.fatalError) this.end(command.hidden ? undefined : place);
      return result;
    } catch (error) {
      for (const arg of args) if (arg instanceof Callback) this.vm.enter('release', this.realm, arg.id);
      throw error;
    }
  }

  isTask(index: number): boolean {
    return this.commands[index].kind === 'task';
  }

  field(handle: number, index: number): Value {
    return this.host.field(handle, index);
  }

  suspend(at: number | ShownCall[]): Wait {
    if (typeof at === 'number') return this.host.suspend(undefined, this.programs.place(at));
    return this.host.halt(at.map(([name, place, locals]) => ({ ...this.programs.place(place), name, locals })));
  }

  spend(passes: number): boolean {
    this.calls = 0;
    const due = this.host.spend(passes / PACE);
    this.check();
    return due;
  }

  called(calls: number): void {
    this.host.heartbeat();
    if ((this.calls += calls) > MOST_CALLS)
      this.host.condemn('the script ran too long where it cannot be paused, such as in a function that never waits');
    this.check();
  }

  warn(): void {
    // A second warning from one line is not sent, and yet it shows that the first call has returned.
    this.host.heartbeat();
    this.host.heartbeat((this.warnedAt = this.locate()));
  }

  wrecked(error: unknown): void {
    if (this.warnedAt) this.host.fail({ ...this.warnedAt, message: messageOf(error) });
  }

  random(): number {
    return this.host.random();
  }

  atLine(place: number): boolean {
    return this.host.atLine(this.programs.place(place));
  }

  module(name: string, place: number): FoundModule {
    const { programs } = this;
    try {
      const found = this.host.module(name, programs.fileOf(place));
      const program = found.program as JsProgram;
      return { key: found.key, program: program.loaded(false), place: program.start };
    } catch (error) {
      if (error instanceof SourceError) return { problem: error.message, place: programs.codeOf(error) };
      if (error instanceof Mistake) return { problem: error.message, place };
      throw error;
    }
  }

  evaluation(text: string, variables: string): string | undefined {
    try {
      return void this.programs.loadEvaluation(text, variables.split(' '));
    } catch (error) {
      if (error instanceof SourceError) return error.message;
      throw error;
    }
  }

  fail(message: string, stack: string, place: number, ...callers: number[]): void {
    const isFull = /^InternalError: (out of memory|string too long)$/.test(message);
    this.host.fail(this.programs.problem(isFull ? outOfMemory(this.host.limits) : message, stack, place, callers));
    this.end(place);
  }

  private check(): void {
    this.vm.audit?.();
    if (this.host.fatalError) this.end();
  }

  private locate(place = 0): Place {
    if (place > 0) return this.programs.place(place);
    const found = this.vm.enter('locate') as [string, number] | undefined;
    return found ? this.programs.locate(...found) : nowhere;
  }
}
