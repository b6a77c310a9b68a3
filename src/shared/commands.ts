import { Mistake } from './values/mistake.ts';
import { checkParameter, type Parameter, type ParameterType, parseParameters } from './parameters.ts';
import { gameRows } from './rows/games.ts';
import { inputRows } from './rows/input.ts';
import { modelRows } from './rows/models.ts';
import { looksRows } from './rows/looks.ts';
import { measureRows } from './rows/measures.ts';
import { penRows } from './rows/pen.ts';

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
  readonly allowedAfterRemoval?: true;
  /** On an actor that has gone it returns false, where other commands fail. */
  readonly falseIfRemoved?: true;
  /** A read that can use up a slice by itself, so that its script may be pre-empted right after it. */
  readonly dear?: true;
  /** Its handler checks its arguments, so that a message can speak of what the script wrote. */
  readonly checksItself?: true;
  /** The name by which an actor's `commands` list allows it, if that is not its own. */
  readonly permission?: string;
  /** Within `instantly`, it takes no time and does not count toward the cap. */
  readonly swift?: true;
  /** The capability that holds its verb, if the core does not. */
  readonly capability?: string;
  /** One line for the reference and for completion. */
  readonly doc?: string;
  /** The type of the result, for typings and the reference. */
  readonly returns?: string;
}

/**
 * Every built-in command. Script stubs, argument checks, completion, typings and the reference page
 * all come from this table. Scripts reach a row whose name starts with `$` only by other syntax.
 */
// prettier-ignore
export const commandTable = {
  move: { kind: 'wait', swift: true, params: { distance: 'number' }, returns: 'boolean',
    doc: 'Goes forward, or backward if negative. Returns false if a solid stopped it.' },
  turn: { kind: 'wait', swift: true, params: { degrees: 'number' },
    doc: 'Turns clockwise, or anticlockwise if negative.' },
  wait: { kind: 'wait', params: { seconds: 'amount' },
    doc: 'Waits. With 0, until the next tick.' },
  turnTo: { kind: 'wait', swift: true, params: { heading: 'number' },
    doc: 'Turns the shorter way to a heading.' },
  moveTo: { kind: 'wait', swift: true, params: { x: 'number', y: 'number', seconds: 'amount?', easing: 'easing?' },
    doc: 'Goes to a point, through solids and without turning. Without a time, at its own speed.' },
  curveTo: { kind: 'wait', capability: 'curves', swift: true, params: { cx: 'number', cy: 'number', x: 'number', y: 'number', seconds: 'amount' },
    doc: 'Follows a quadratic Bézier curve with the control point (cx, cy), through solids.' },
  moveArc: { kind: 'wait', capability: 'curves', swift: true, params: { radius: 'amount', degrees: 'number' }, returns: 'boolean',
    doc: 'Drives forward along a circle, turning clockwise, or anticlockwise if negative. Returns false if a solid stopped it.' },
  step: { kind: 'wait', swift: true, params: { direction: 'direction?' }, returns: 'boolean',
    doc: 'Faces a direction and goes one tile. If it is blocked, stays put and returns false.' },
  say: { kind: 'wait', params: { text: 'text', seconds: 'amount?' },
    doc: 'Shows a bubble. Without a time, for long enough to read it.' },
  ask: { kind: 'wait', params: { text: 'text', choices: 'strings' }, returns: 'string',
    doc: 'Shows a question, and returns the choice that the page or the host makes.' },
  claim: { kind: 'wait', falseIfRemoved: true, returns: 'boolean',
    doc: 'Removes the actor. Of all who claim it, exactly one gets true, and the others get false.' },
  waitFor: { kind: 'task', params: { event: 'string', timeout: 'amount?' }, waits: true, returns: 'any',
    doc: 'Waits for the next such event. Returns its value (true if it has none), or nothing at the timeout.' },
  restartScript: { kind: 'wait',
    doc: "Starts the actor's script again from its top, with its props as they are and an empty journal." },

  print: { kind: 'instant', allowedAfterRemoval: true, params: { values: 'string' }, rest: true, shows: true,
    doc: 'Writes its arguments, joined by spaces. Also console.log.' },
  teleport: { kind: 'instant', swift: true, params: { x: 'number', y: 'number', heading: 'number?' },
    doc: 'Jumps to a point.' },
  spawn: { kind: 'instant', allowedAfterRemoval: true, params: { spec: 'record' }, returns: 'actor',
    doc: "Makes an actor, from the same options as the host's spawn, and returns its handle." },
  cloneActor: { kind: 'instant', params: { changes: 'record?' }, returns: 'actor',
    doc: "Makes a copy of the actor, with any of spawn's options changed, and returns its handle. Its scripts start from the top." },
  remove: { kind: 'instant',
    doc: 'Takes the actor off the stage.' },
  changeProp: { kind: 'instant', permission: 'props', params: { key: 'string', amount: 'number', min: 'number?', max: 'number?' },
    doc: "Adds to a number in props, and keeps it within the bounds. No other script's change is lost." },
  send: { kind: 'instant', allowedAfterRemoval: true, params: { actor: 'actor', event: 'string', value: 'any' },
    doc: 'Raises an event in one actor.' },
  broadcast: { kind: 'instant', allowedAfterRemoval: true, params: { event: 'string', value: 'any' },
    doc: 'Raises an event in every actor, this one included.' },
  createLevel: { kind: 'instant', params: { columns: 'count', rows: 'count', tileSize: 'positive?' },
    doc: 'Replaces the level with an empty one. Tiles are 32 wide unless a size is given.' },
  setTile: { kind: 'instant', allowedAfterRemoval: true, params: { col: 'integer', row: 'integer', tile: 'integer', art: 'integer?', layer: 'string?' },
    doc: 'Sets a tile: 0 is empty and 1 solid. Columns and rows count from 0. `art` is the id of a picture in the Tiled map.' },
  control: { kind: 'instant', params: { actor: 'actor?' },
    doc: 'Gives WASD and the arrow keys to an actor, or to this one.' },
  releaseControl: { kind: 'instant', permission: 'control',
    doc: 'Gives WASD and the arrow keys to nobody.' },

  time: { kind: 'read', returns: 'number',
    doc: "The task's exact time, in seconds." },
  find: { kind: 'read', params: { name: 'string' }, returns: 'actor?',
    doc: 'The oldest actor with this name, or nothing.' },
  nearby: { kind: 'read', params: { radius: 'amount', tag: 'string?' }, returns: 'actors',
    doc: 'The other actors whose centres are within the radius, nearest first.' },
  tileAt: { kind: 'read', params: { col: 'integer', row: 'integer' }, returns: 'integer',
    doc: 'The tile at a column and row; 0 outside the level.' },
  tileSize: { kind: 'read', returns: 'number',
    doc: 'The width of a tile.' },
  blocked: { kind: 'read', params: { direction: 'direction?' }, returns: 'boolean',
    doc: 'Whether a step would be stopped.' },
  component: { kind: 'read', params: { name: 'string' }, returns: 'component',
    doc: "The actor's component of this name, or nothing." },
  isDown: { kind: 'read', params: { key: 'string' }, returns: 'boolean',
    doc: 'Whether a key is held, such as "w", "left" or "space".' },

  task: { kind: 'task', params: { fn: 'function' }, returns: 'task',
    doc: 'Runs a function beside this one, from when this one next waits.' },
  all: { kind: 'task', params: { fn: 'function' }, rest: true, waits: true, returns: 'any',
    doc: 'Runs functions side by side, and returns all their results.' },
  race: { kind: 'task', params: { fn: 'function' }, rest: true, waits: true, returns: 'any',
    doc: 'Runs functions side by side. Returns the first result, and cancels the others.' },
  instantly: { kind: 'task', params: { fn: 'function' }, waits: true, returns: 'any',
    doc: 'Runs a function whose moves and turns take no time, and returns its result.' },
  after: { kind: 'task', params: { seconds: 'amount', fn: 'function' }, returns: 'task',
    doc: 'Runs a function once, later.' },
  every: { kind: 'task', params: { seconds: 'amount', fn: 'function' }, returns: 'task',
    doc: 'Runs a function again and again, without drift.' },
  on: { kind: 'task', params: { event: 'string', fn: 'function' }, returns: 'task',
    doc: "Runs a function, with the event's value, each time that the event comes." },

  ...inputRows,
  ...modelRows,
  ...looksRows,
  ...penRows,
  ...measureRows,
  ...gameRows,

  $get: { kind: 'read', checksItself: true },
  $set: { kind: 'instant', swift: true, checksItself: true },
  $grid: { kind: 'read' },
  $watch: { kind: 'task', params: { event: 'string', fn: 'function' } },
  $warn: { kind: 'instant', allowedAfterRemoval: true, params: { message: 'string' } },
  $timer: { kind: 'wait', params: { seconds: 'amount' } },
  $reply: { kind: 'task', params: { id: 'integer', ok: 'boolean', value: 'any' } },
  $finish: { kind: 'task', params: { id: 'integer', decisive: 'boolean' } },
  $cancel: { kind: 'task', params: { id: 'integer' } },

  // Props. worker/commands/prop-commands.ts gives the arguments.
  $item: { kind: 'read', checksItself: true },
  $items: { kind: 'read', checksItself: true },
  $keys: { kind: 'read', checksItself: true },
  $count: { kind: 'read', checksItself: true },
  $copy: { kind: 'read', checksItself: true },
  $attached: { kind: 'read', checksItself: true },
  $stale: { kind: 'read', checksItself: true },
  $release: { kind: 'read', checksItself: true },
  $regain: { kind: 'read', checksItself: true },
  $put: { kind: 'instant', checksItself: true, permission: 'props' },
  $splice: { kind: 'instant', checksItself: true, permission: 'props' },

  // Components.
  $component: { kind: 'read', params: { name: 'string' } },
  $onSignal: { kind: 'task', params: { name: 'string', fn: 'function' } },
  $ready: { kind: 'wait' },
  $fire: { kind: 'instant', allowedAfterRemoval: true, params: { component: 'string', output: 'string', value: 'any' } },
  $input: { kind: 'instant', params: { component: 'string', input: 'string', value: 'any' }, permission: 'component' },
  $call: { kind: 'wait', params: { argument: 'any' }, rest: true, permission: 'component' },
} as const satisfies Record<string, CommandSpec>;

export type CommandName = keyof typeof commandTable;

/** The names of the rows of some kinds. A table of handlers has this as its keys, so a missing one is a type error. */
export type CommandOfKind<Kind extends CommandKind> = {
  [Name in CommandName]: (typeof commandTable)[Name]['kind'] extends Kind ? Name : never;
}[CommandName];

export type CapabilityName = Extract<(typeof commandTable)[CommandName], { capability: string }>['capability'];

export type CommandOfCapability<Capability extends string> = {
  [Name in CommandName]: (typeof commandTable)[Name] extends { capability: Capability } ? Name : never;
}[CommandName];

/** A row of the table or a host's definition, in the form that both threads use. */
export interface Command extends Omit<CommandSpec, 'params' | 'waits'> {
  /** Its number in batches. The table's rows come first, then the host's definitions. */
  readonly index: number;
  readonly name: string;
  readonly params: readonly Parameter[];
  readonly waits: boolean;
  readonly hidden: boolean;
  /** It was given within `instantly`. */
  readonly atOnce: boolean;
}

const blankCommand: Record<keyof CommandSpec, undefined> = {
  kind: undefined,
  params: undefined,
  rest: undefined,
  waits: undefined,
  shows: undefined,
  allowedAfterRemoval: undefined,
  falseIfRemoved: undefined,
  dear: undefined,
  checksItself: undefined,
  permission: undefined,
  capability: undefined,
  swift: undefined,
  doc: undefined,
  returns: undefined,
};

/** Every command has every member, in one order, so that V8 sees one shape. A spread would give each its own. */
export const commandOf = (members: Command): Command =>
  Object.fromEntries([blankCommand, members].flatMap(Object.entries)) as Command;

export function toCommand(name: string, spec: CommandSpec, index: number): Command {
  const waits = spec.kind === 'wait' || !!spec.waits;
  const params = parseParameters(spec.params ?? {});
  return commandOf({ ...spec, index, name, params, waits, hidden: name.startsWith('$'), atOnce: false });
}

export const builtInCommands: readonly Command[] = Object.entries(commandTable).map(([name, spec], index) =>
  toCommand(name, spec, index),
);

export const builtIn = Object.fromEntries(builtInCommands.map((command) => [command.name, command])) as Readonly<
  Record<CommandName, Command>
>;

const MOST_ARGUMENTS = 20_000;

/** Checks a script's arguments, and rewrites them in place as the command takes them. */
export function checkArguments({ name, params, rest, hidden }: Command, args: unknown[]): void {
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
  if (args.length > MOST_ARGUMENTS) throw new Mistake(`${name}: takes at most ${MOST_ARGUMENTS} arguments`);
  const count = rest ? args.length : params.length;
  for (let i = 0; i < count; i++) {
    const param = params[Math.min(i, params.length - 1)];
    const arg = args[i];
    if (typeof arg === 'number' && arg >= param.least && arg < Infinity) continue;
    const value = checkParameter(hidden ? name.slice(1) : name, param, arg);
    if (i < args.length) args[i] = value;
  }
}
