import { builtIn, type Command, type CommandName } from '../../../shared/commands.ts';
import { outOfMemory } from '../../../shared/values/limits.ts';
import { nowhere } from '../../../shared/values/mistake.ts';
import type { Value } from '../../../shared/values/values.ts';
import { Callback, type Host, type Realm } from '../engine.ts';
import type { Wait } from '../wait.ts';
import type { JsLine } from './js-line.ts';
import type { JsProgram, JsPrograms } from './js-programs.ts';
import { Op, Slot } from './js-protocol.ts';
import type { Pointer, QuickJs } from './quickjs.ts';

/** Answers what the VM asks of the worker: commands, modules and the debugger. */
export class JsRequests {
  /** The place of the latest order. */
  orderedAt = NaN;
  private readonly commands: Command[] = [];
  /** By a built-in command's index: itself, or what the host has put in its place. */
  private readonly standing: Command[] = [];
  private foundModule: JsProgram | undefined;

  constructor(
    private readonly vm: QuickJs,
    private readonly line: JsLine,
    private readonly programs: JsPrograms,
    private readonly host: Host,
  ) {}

  define(command: Command): void {
    this.commands[command.index] = command;
    if (Object.hasOwn(builtIn, command.name)) this.standing[builtIn[command.name as CommandName].index] = command;
  }

  /** Gives the command that a generator has yielded for. It returns nothing only if the script is condemned. */
  order(): Wait | undefined {
    const { line, host } = this;
    const signed = line.get(Slot.ordered);
    const code = Math.abs(signed);
    line.set(Slot.ordered, 0);
    this.orderedAt = Math.floor(code / Slot.codes);
    const command = this.standing[(code - this.orderedAt * Slot.codes) | 0];
    const place = this.programs.place(this.orderedAt);
    return host.call(command, 0, line.readArguments(signed > 0 ? 1 : line.get(Slot.value), 0), place) as Wait;
  }

  command(realm: Realm, index: number, text: Pointer): Value | Wait {
    const { line } = this;
    const command = this.commands[index];
    const place = command.kind === 'read' ? nowhere : this.programs.place(line.get(Slot.place));
    const args = line.readArguments(line.get(Slot.value), text);
    try {
      return this.host.call(command, line.get(Slot.target) | 0, args, place);
    } catch (error) {
      for (const arg of args) if (arg instanceof Callback) realm.release(arg);
      throw error;
    }
  }

  answer(op: number, text: Pointer): Value | Wait {
    const { host, vm, line, programs } = this;
    switch (op) {
      case Op.order:
        return this.order();
      case Op.suspend:
        return host.suspend();
      case Op.line:
        return host.atLine(programs.place(line.get(Slot.value)));
      case Op.halt: {
        const frames = JSON.parse(vm.text(text)) as [string, number, [string, string][]][];
        return host.halt(
          frames.map(([name, place, locals]) => ({ ...programs.place(place), name, locals })).filter((it) => it.line),
        );
      }
      case Op.self:
        return host.self;
      case Op.random:
        return host.random();
      case Op.findModule: {
        line.set(Slot.place, line.get(Slot.value));
        const { key, program } = host.module(
          JSON.parse(vm.text(text)) as string,
          programs.fileOf(line.get(Slot.value)),
        );
        this.foundModule = program as JsProgram;
        return [key, programs.codeOf({ file: this.foundModule.file, line: 1 })];
      }
      case Op.compile:
        return programs.evaluation(JSON.parse(vm.text(text)) as string);
      case Op.takeModule:
        return vm.copy(this.foundModule!.entry(false));
      default: {
        const [message, stack, place] = JSON.parse(vm.text(text)) as [string, string, number];
        const isFull = /^InternalError: (out of memory|string too long)$/.test(message);
        return void host.fail(programs.problem(isFull ? outOfMemory(host.limits) : message, stack, place));
      }
    }
  }
}
