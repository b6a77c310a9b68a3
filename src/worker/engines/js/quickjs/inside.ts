// The entry of the code that runs inside QuickJS: the runtime, and its end of the line to the worker.
import { handleOf } from '../runtime/actors.ts';
import type { Fn } from '../runtime/calling.ts';
import { foreignKind } from '../runtime/crossing.ts';
import { PARKED, type Port, type Row } from '../runtime/port.ts';
import { ENTRIES, Runtime } from '../runtime/runtime.ts';
import * as line from './protocol.ts';
import { type InsideSettings, Tag } from './protocol.ts';

const { stringify, parse } = JSON;
const { isArray } = Array;

/** `host` acts on what `buffer` holds. Returns the functions by which the worker enters, by name. */
export function install(
  buffer: ArrayBuffer,
  host: (text?: string) => string | undefined,
  settingsText: string,
): Record<string, Fn> {
  const io = new Float64Array(buffer);
  const settings = parse(settingsText) as InsideSettings;
  /** The parked tasks of every realm, by the worker's number for them. */
  const parked: (object | undefined)[] = [];
  let room = 0;

  function encode(value: unknown, depth: number): unknown {
    if (depth > settings.valueDepth) return [Tag.tooDeep];
    if ((room -= typeof value === 'string' ? value.length : 1) < 0) return [Tag.tooLarge];
    if (typeof value === 'number') return Number.isFinite(value) ? value : [Tag.number, String(value)];
    if (typeof value === 'string' || typeof value === 'boolean' || value === null) return value;
    if (value === undefined) return [Tag.undefined];
    const handle = handleOf(value);
    if (handle) return [Tag.actor, handle];
    const kind = foreignKind(value);
    if (kind) return [Tag.foreign, kind];
    const parts: unknown[] = [isArray(value) ? Tag.list : Tag.record];
    for (const key of isArray(value) ? value.keys() : Object.keys(value)) {
      if (typeof key === 'string') parts.push(key);
      const part = encode((value as Record<string, unknown>)[key], depth + 1);
      if (room < 0 || (isArray(part) && part[0] === Tag.tooDeep)) return room < 0 ? [Tag.tooLarge] : part;
      parts.push(part);
    }
    return parts;
  }

  function encodeArgument(command: Row, arg: unknown): unknown {
    if (typeof arg === 'function' && command.kind === 'task') return [Tag.callback, runtime.realms.keep(arg as Fn)];
    room = settings.valueSize;
    return encode(arg, 0);
  }

  function decode(part: unknown): unknown {
    if (!isArray(part)) return part;
    const tag: unknown = part[0];
    if (tag === Tag.actor) return runtime.actors.with(part[1]);
    if (tag === Tag.list) return part.slice(1).map(decode);
    if (tag === Tag.undefined) return undefined;
    const entries = [];
    for (let i = 1; i < part.length; i += 2) entries.push([part[i], decode(part[i + 1])]);
    return Object.fromEntries(entries);
  }

  /** The value that the worker has left. */
  function received(kind: number, text: string | undefined): unknown {
    if (kind === line.NUMBER) return io[line.VALUE];
    if (kind === line.BOOLEAN) return io[line.VALUE] === 1;
    if (kind !== line.ACTORS) return text === undefined ? undefined : decode(parse(text));
    const { actors } = runtime;
    const { handles } = actors;
    const list = [];
    for (let i = line.ARGUMENTS, end = (i + io[line.VALUE]) | 0; i < end; i++)
      list.push(handles[io[i] | 0] ?? actors.with(io[i] | 0));
    return list;
  }

  /** Leaves the arguments in the slots, if they are a few numbers. */
  function leaveNumbers(args: readonly unknown[]): boolean {
    const count = args.length;
    if (count > line.MOST_ARGUMENTS) return false;
    for (let i = 0; i < count; i++) {
      const arg = args[i];
      if (typeof arg !== 'number') return false;
      io[line.ARGUMENTS + i] = arg;
    }
    io[line.COUNT] = count;
    return true;
  }

  function asText(args: readonly unknown[]): string {
    const text = stringify(args);
    io[line.COUNT] = -1;
    return text;
  }

  function call(command: Row, target: number, args: unknown[], place: number, task?: object): unknown {
    // Reading an argument can run the script's own code, so the other slots are filled after it.
    const text = leaveNumbers(args) ? undefined : asText(args.map((arg) => encodeArgument(command, arg)));
    io[line.OP] = command.index;
    io[line.TARGET] = target;
    io[line.PLACE] = place;
    const answer = host(text);
    const kind = io[line.KIND];
    if (kind === line.REFUSAL) throw new Error(parse(answer!) as string);
    if (kind !== line.WAIT) return kind ? received(kind, answer) : undefined;
    parked[io[line.TASK]] = task;
    return PARKED;
  }

  const asking =
    (op: number) =>
    (...args: unknown[]): unknown => {
      const text = leaveNumbers(args) ? undefined : asText(args);
      io[line.OP] = op;
      const answer = host(text);
      return received(io[line.KIND], answer);
    };
  const suspend = asking(line.SUSPEND);
  const questions = Object.fromEntries(line.QUESTIONS.map((name, index) => [name, asking(line.SUSPEND - 1 - index)]));
  const port = {
    ...questions,
    call,
    self: () => io[line.SELF] | 0,
    reader: (field) => (handle) => {
      io[line.OP] = line.FIELDS + field;
      io[line.TARGET] = handle;
      const answer = host();
      if (io[line.KIND] === line.NUMBER) return io[line.VALUE];
      if (io[line.KIND] === line.REFUSAL) throw new Error(parse(answer!) as string);
      return received(io[line.KIND], answer);
    },
    suspend(task, at) {
      suspend(at);
      parked[io[line.TASK]] = task;
    },
  } as Port;
  const runtime = new Runtime(port, settings);

  const entering = (method: Fn) => (text?: string) => {
    const count = io[line.COUNT];
    const args = count < 0 ? (decode(parse(text!)) as unknown[]) : [];
    for (let i = 0; i < count; i++) args[i] = io[line.ARGUMENTS + i];
    const result = method.apply(runtime, args);
    return result && stringify(result);
  };
  return {
    ...Object.fromEntries(ENTRIES.map((name) => [name, entering(runtime[name])])),
    load: (compiled: never) => runtime.load(io[line.VALUE], compiled),
    abandon: () => void (parked[io[line.TASK]] = undefined),
    resume(text?: string) {
      const number = io[line.TASK];
      const kind = io[line.KIND];
      const task = parked[number]!;
      parked[number] = undefined;
      runtime.resume(io[line.TARGET], task, kind === line.REFUSAL, kind ? received(kind, text) : undefined);
    },
  };
}
