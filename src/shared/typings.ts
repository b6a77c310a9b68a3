// Typings for script authors' own editors, from the command table and the host's definitions.
import { actorOptions } from './actor-spec.ts';
import { assignableFields, handleFields } from './actor-fields.ts';
import { parameterRules, parseParameters } from './parameters.ts';
import { builtInCommands, type Command } from './commands.ts';
import { describeCommand, type Described } from './signatures.ts';

export const choices = (type: 'direction' | 'easing'): string =>
  parameterRules[type].choices!.map((choice) => `"${choice}"`).join('|');
const both = (type: string): [string, string] => [type, type];

/** Each of the table's types, in TypeScript and in LuaCATS. */
const TYPES: Record<string, [string, string]> = {
  ...Object.fromEntries(['number', 'amount', 'positive', 'fraction'].map((name) => [name, both('number')])),
  ...Object.fromEntries(['integer', 'count'].map((name) => [name, ['number', 'integer']])),
  ...Object.fromEntries(['string', 'boolean', 'any'].map((name) => [name, both(name)])),
  text: both('string|number'),
  strings: both('string[]'),
  sprite: both('any'),
  actor: both('Actor'),
  'actor?': ['Actor | undefined', 'Actor?'],
  actorOrTag: both('Actor|string'),
  target: both('Actor|string|{ x: number, y: number }'),
  goal: both('number|Actor|{ x: number, y: number }'),
  'points?': ['{ x: number, y: number }[] | undefined', '{ x: number, y: number }[]?'],
  size: both('{ columns: number, rows: number }'),
  list: both('any[]'),
  actors: both('Actor[]'),
  record: ['Record<string, any>', 'table<string, any>'],
  component: ['Record<string, any> | undefined', 'table?'],
  function: ['(value?: any) => unknown', 'function'],
  task: both('Task'),
  pointer: both('{ x: number, y: number, down: boolean }'),
  direction: both(choices('direction')),
  easing: both(choices('easing')),
};

const options = parseParameters(actorOptions);
const typeOfField = (field: string): string =>
  field === 'removed' ? 'boolean' : options.find(({ name }) => name === field)!.type;

/** The commands that scripts can name, and those that are methods too. A later one replaces its namesake. */
function offered(all: readonly Command[]): [Described[], Described[]] {
  const byName = new Map(
    all.filter(({ hidden }) => !hidden).map((command) => [command.name, describeCommand(command)]),
  );
  const commands = [...byName.values()].map((each) => ({
    ...each,
    doc: each.doc.replace(/\s+/g, ' ').replaceAll('*/', '* /'),
  }));
  return [commands, commands.filter(({ kind, name }) => kind !== 'task' && !handleFields.includes(name))];
}

/** A host may make any type optional. */
const typesOf = (type: string): [string, string] =>
  TYPES[type] ?? [`${TYPES[type.slice(0, -1)][0]} | undefined`, `${TYPES[type.slice(0, -1)][1]}?`];
const paramType = ({ shows }: Described, type: string): string => (shows ? 'any' : type);

export function scriptTypings(all = builtInCommands): string {
  const [commands, methods] = offered(all);
  const signature = (command: Described): string => {
    const params = command.params.map(({ name, type, optional }) => {
      const written = name === 'spec' && type === 'record' ? 'ActorSpec' : TYPES[paramType(command, type)][0];
      return command.rest ? `...${name}: (${written})[]` : `${name}${optional ? '?' : ''}: ${written}`;
    });
    const result = command.returns ? typesOf(command.returns)[0] : 'void';
    return `${command.name}(${params.join(', ')}): ${!command.waits ? result : command.returns ? `Waits<${result}>` : 'Promise<void>'};`;
  };
  return `// The globals of a stagecue script. Use it without the "dom" library.

/** A call that waits gives its result. After \`await\` or \`void\`, or before \`.then\`, it is a promise of that. */
type Waits<T> = T | (T & Promise<T>);

// These let \`.then\` follow a call that waits, while a variable that holds its result still takes a plain value.
interface Boolean extends Promise<boolean> {}
interface Number extends Promise<number> {}
interface String extends Promise<string> {}

interface Task {
  cancel(): void;
}

interface ActorSpec {
${options.map(({ name, type }) => `  ${name}?: ${TYPES[type][0]};`).join('\n')}
}

interface Actor {
${handleFields.map((field) => `  ${assignableFields.includes(field) ? '' : 'readonly '}${field}: ${TYPES[typeOfField(field)][0]};`).join('\n')}
${methods.map((command) => `  /** ${command.doc} */\n  ${signature(command)}`).join('\n')}
  /** Raises an event in this actor. */
  send(event: string, value?: any): void;
}

declare const self: Actor;
${commands.map((command) => `/** ${command.doc} */\ndeclare function ${signature(command)}`).join('\n')}
declare function isValid(value: unknown): value is Actor;
declare function GetMeta(name: string): Record<string, any>;
declare const _R: Record<string, Record<string, any>>;
declare const console: Record<'log' | 'info' | 'warn' | 'error' | 'debug', (...values: any[]) => void>;
declare const performance: { now(): number };
${['Timeout', 'Interval'].map((kind) => `declare function set${kind}(fn: (...args: any[]) => unknown, ms?: number, ...args: any[]): number;\ndeclare function clear${kind}(id?: number): void;`).join('\n')}
declare function queueMicrotask(fn: () => unknown): void;

declare module 'stagecue/ai' {
  export function wander(options?: { pause?: number }): never;
  export function chase(name: string, options?: { sight?: number; damage?: number; pause?: number }): never;
  export function meet(tag?: string, options?: { greeting?: string; pause?: number }): never;
  export function keyboard(): never;
  export function patrol(route?: string | (number[] | { x: number; y: number })[], options?: { pause?: number; walk?: boolean }): never;
}
declare module 'stagecue/types';
`;
}

export function luaDefinitions(all = builtInCommands): string {
  const [commands, methods] = offered(all);
  const define = (command: Described, owner: string): string => {
    const params = command.params.map(({ name, type, optional }) => ({
      name: command.rest ? '...' : name,
      type: TYPES[paramType(command, type)][1],
      optional,
    }));
    return [
      `---${command.doc}`,
      ...params.map(({ name, type, optional }) => `---@param ${name}${optional ? '?' : ''} ${type}`),
      ...(command.returns ? [`---@return ${typesOf(command.returns)[1]}${command.rest ? ' ...' : ''}`] : []),
      ...(owner && command.name === 'send' ? ['---@overload fun(self: Actor, event: string, value?: any)'] : []),
      `function ${owner}${command.name}(${params.map(({ name }) => name).join(', ')}) end\n`,
    ].join('\n');
  };
  return `---@meta
-- The globals of a stagecue script, for the Lua language server.

---@class Task
---@field cancel fun(self?: Task)

---@class Actor
${handleFields.map((field) => `---@field ${field} ${TYPES[typeOfField(field)][1]}`).join('\n')}
local Actor = {}

---@type Actor
self = nil

---@type any
_R, GetMeta, Vec2, Vec3, Color, ActionList, printTable, isValid = nil

${methods.map((command) => define(command, 'Actor:')).join('\n')}
${commands.map((command) => define(command, '')).join('\n')}`;
}
