import { Mistake } from './values/mistake.ts';
import { checkParameter, type Parameter, type ParameterType, parseParameters } from './parameters.ts';

/**
 * - `wait` goes through the actor's queue, and the script waits for its end.
 * - `instant` goes through the queue, and the script runs on.
 * - `read` is answered in the worker.
 * - `task` starts or arranges tasks in the worker. All other kinds are also methods of handles.
 */
export type CommandKind = 'wait' | 'instant' | 'read' | 'task';

export interface CommandSpec {
  readonly kind: CommandKind;
  readonly params?: Readonly<Record<string, ParameterType>>;
  /** The last parameter may be given any number of times. */
  readonly rest?: true;
  /** A `task` row that waits. */
  readonly waits?: true;
  /** Its arguments reach it as text, in the way of the script's language. */
  readonly shows?: true;
  /** It does not need its actor to be on stage, so a component's `remove` may give it. */
  readonly allowedAfterRemoval?: true;
  /** Scripts reach it by other syntax, or only the library does. */
  readonly hidden?: true;
  /** The type of the result, for typings and the reference. */
  readonly returns?: string;
}

/**
 * Every built-in command. Script stubs, argument checks, completion, typings and the reference
 * page all come from this table, and from the lines in `command-docs.ts`, which the compiler holds
 * to the same keys and which a page does not download.
 */
// prettier-ignore
export const commandTable = {
  move: { kind: 'wait', params: { distance: 'number' }, returns: 'boolean' },
  turn: { kind: 'wait', params: { degrees: 'number' } },
  wait: { kind: 'wait', params: { seconds: 'amount' } },
  turnTo: { kind: 'wait', params: { heading: 'number' } },
  moveTo: { kind: 'wait', params: { x: 'number', y: 'number', seconds: 'amount?', easing: 'easing?' } },
  curveTo: { kind: 'wait', params: { cx: 'number', cy: 'number', x: 'number', y: 'number', seconds: 'amount' } },
  step: { kind: 'wait', params: { direction: 'direction?' }, returns: 'boolean' },
  say: { kind: 'wait', params: { text: 'text', seconds: 'amount?' } },
  ask: { kind: 'wait', params: { text: 'text', choices: 'strings' }, returns: 'string' },
  waitFor: { kind: 'task', params: { event: 'string', timeout: 'amount?' }, waits: true, returns: 'any' },

  print: { kind: 'instant', allowedAfterRemoval: true, params: { values: 'string' }, rest: true, shows: true },
  teleport: { kind: 'instant', params: { x: 'number', y: 'number', heading: 'number?' } },
  spawn: { kind: 'instant', allowedAfterRemoval: true, params: { spec: 'record' }, returns: 'actor' },
  remove: { kind: 'instant' },
  send: { kind: 'instant', allowedAfterRemoval: true, params: { actor: 'actor', event: 'string', value: 'any' } },
  broadcast: { kind: 'instant', allowedAfterRemoval: true, params: { event: 'string', value: 'any' } },
  createLevel: { kind: 'instant', params: { columns: 'count', rows: 'count', tileSize: 'positive?' } },
  setTile: { kind: 'instant', allowedAfterRemoval: true, params: { col: 'integer', row: 'integer', tile: 'integer' } },
  control: { kind: 'instant', params: { actor: 'actor?' } },

  time: { kind: 'read', returns: 'number' },
  find: { kind: 'read', params: { name: 'string' }, returns: 'actor?' },
  nearby: { kind: 'read', params: { radius: 'amount', tag: 'string?' }, returns: 'actors' },
  tileAt: { kind: 'read', params: { col: 'integer', row: 'integer' }, returns: 'integer' },
  tileSize: { kind: 'read', returns: 'number' },
  blocked: { kind: 'read', params: { direction: 'direction?' }, returns: 'boolean' },
  component: { kind: 'read', params: { name: 'string' }, returns: 'component' },
  isDown: { kind: 'read', params: { key: 'string' }, returns: 'boolean' },

  task: { kind: 'task', params: { fn: 'function' }, returns: 'task' },
  all: { kind: 'task', params: { fn: 'function' }, rest: true, waits: true, returns: 'any' },
  race: { kind: 'task', params: { fn: 'function' }, rest: true, waits: true, returns: 'any' },
  after: { kind: 'task', params: { seconds: 'amount', fn: 'function' }, returns: 'task' },
  every: { kind: 'task', params: { seconds: 'amount', fn: 'function' }, returns: 'task' },
  on: { kind: 'task', params: { event: 'string', fn: 'function' }, returns: 'task' },

  $set: { kind: 'instant', params: { field: 'string', value: 'any' }, hidden: true },
  $setProp: { kind: 'instant', params: { key: 'string', value: 'any' }, hidden: true },
  $timer: { kind: 'wait', params: { seconds: 'amount' }, hidden: true },
  $get: { kind: 'read', params: { field: 'integer' }, hidden: true },
  $prop: { kind: 'read', params: { key: 'string' }, hidden: true },
  $copyProp: { kind: 'read', params: { key: 'string' }, hidden: true },
  $propKeys: { kind: 'read', hidden: true },
  $component: { kind: 'read', params: { name: 'string' }, hidden: true },
  $ready: { kind: 'wait', hidden: true },
  $fire: { kind: 'instant', allowedAfterRemoval: true, params: { component: 'string', output: 'string', value: 'any' }, hidden: true },
  $input: { kind: 'instant', params: { component: 'string', input: 'string', value: 'any' }, hidden: true },
  $call: { kind: 'wait', params: { argument: 'any' }, rest: true, hidden: true },
  $grid: { kind: 'read', hidden: true },
  $watch: { kind: 'task', params: { event: 'string', fn: 'function' }, hidden: true },
  $reply: { kind: 'task', params: { id: 'integer', ok: 'boolean', value: 'any' }, hidden: true },
  $finish: { kind: 'task', params: { id: 'integer', decisive: 'boolean' }, hidden: true },
  $cancel: { kind: 'task', params: { id: 'integer' }, hidden: true },
} as const satisfies Record<string, CommandSpec>;

export type CommandName = keyof typeof commandTable;

/** A row of the table or a host's definition, in the form that both threads use. */
export interface Command extends Omit<CommandSpec, 'params' | 'waits'> {
  /** Its number in batches. The table's rows come first, then the host's definitions. */
  readonly index: number;
  readonly name: string;
  readonly params: readonly Parameter[];
  readonly waits: boolean;
  /** For a command in a queue that waits and takes just a number, the least that it takes. Otherwise NaN. */
  readonly least: number;
}

export function toCommand(name: string, spec: CommandSpec, index: number): Command {
  const { kind, rest, shows, allowedAfterRemoval, hidden, returns } = spec;
  const waits = kind === 'wait' || !!spec.waits;
  const params = parseParameters(spec.params ?? {});
  const only = kind === 'wait' && params.length === 1 && !hidden && params[0].type;
  const least = only === 'number' ? -Number.MAX_VALUE : only === 'amount' ? 0 : NaN;
  return { index, name, kind, params, waits, least, rest, shows, allowedAfterRemoval, hidden, returns };
}

export const builtInCommands: readonly Command[] = Object.entries(commandTable).map(([name, spec], index) =>
  toCommand(name, spec, index),
);

export const builtIn = Object.fromEntries(builtInCommands.map((command) => [command.name, command])) as Readonly<
  Record<CommandName, Command>
>;

/** What scripts read from an actor's handle. */
// prettier-ignore
export const handleFields: readonly string[] = [
  'x', 'y', 'heading', 'speed', 'turnSpeed', 'name', 'props', 'tags', 'width', 'height', 'sprite', 'label', 'color', 'space', 'removed',
];

/** Checks a script's arguments, and rewrites them in place as the command takes them. */
export function checkArguments({ name, params, rest }: Command, args: unknown[]): void {
  if (args.length > params.length && !rest) {
    const names = params.map((param) => param.name).join(', ');
    const takes = params.length
      ? `${params.length} argument${params.length > 1 ? 's' : ''} (${names})`
      : 'no arguments';
    // A Lua call passes on all the results of its last argument, and trailing nils are harmless.
    if (args.slice(params.length).some((arg) => arg !== undefined)) {
      throw new Mistake(`${name}: takes ${takes}, got ${args.length}`);
    }
    args.length = params.length;
  }
  const count = rest ? args.length : params.length;
  for (let i = 0; i < count; i++) {
    const value = checkParameter(name, params[Math.min(i, params.length - 1)], args[i]);
    if (i < args.length) args[i] = value;
  }
}
