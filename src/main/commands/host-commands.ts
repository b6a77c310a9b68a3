import { identifierPattern } from '../../shared/actor-spec.ts';
import { type Command, toCommand } from '../../shared/commands.ts';
import { messageOf, Mistake } from '../../shared/values/mistake.ts';
import { check, checkKeys, type ParameterType } from '../../shared/parameters.ts';
import { suggest } from '../../shared/values/suggest.ts';
import { describe, getField } from '../../shared/values/values.ts';
import type { Action, Verb } from '../actions/action.ts';
import type { Actions } from '../actions/actions.ts';
import { type Actor, actorOf } from '../actors/actor.ts';
import type { Crossing } from '../actors/crossing.ts';

interface HostTypes {
  number: number;
  integer: number;
  amount: number;
  positive: number;
  count: number;
  string: string;
  text: string;
  strings: string[];
  boolean: boolean;
  actor: Actor;
  list: unknown[];
  record: Record<string, unknown>;
  any: unknown;
  direction: 'left' | 'up' | 'right' | 'down';
}

/** Parameter names, in the order in which scripts pass them, to types. A `?` makes one optional. */
export type Params = Readonly<Record<string, keyof HostTypes | `${keyof HostTypes}?`>>;

export type Arguments<P extends Params> = {
  -readonly [K in keyof P]: P[K] extends `${infer T extends keyof HostTypes}?`
    ? HostTypes[T] | undefined
    : HostTypes[P[K] & keyof HostTypes];
};

export interface CommandContext {
  /** Aborts if the script is stopped, replaced or cancelled, or the actor is removed. */
  readonly signal: AbortSignal;
  /** The exact stage time at which the script gave the command. */
  readonly time: number;
  /** It was pending when the game was saved, and so a handler has had it before. */
  readonly resumed: boolean;
  /** The actor whose script gave it. */
  readonly by: Actor;
}

/** What `scriptTypes` says of a command or read. */
export interface Description {
  /** One line of help. */
  doc?: string;
  /** The type of its result. Default `any`. */
  returns?: keyof HostTypes;
}

export interface CommandDefinition<P extends Params = Params> extends Description {
  params?: P;
  /** Returns the command's result, or a promise of it. An exception is an error in the script. */
  run(actor: Actor, args: Arguments<P>, context: CommandContext): unknown;
}

/** A field that is not named here, such as `trigger`, can be a host's command too, though not a method of handles. */
const RESERVED =
  /^(x|y|heading|speed|turnSpeed|tags|width|height|sprite|label|color|space|name|props|removed|self|console|and|or|not|end|if|then|else|elseif|for|in|do|while|repeat|until|break|goto|function|return|local|nil|true|false|await|async|yield|class|const|let|var|new|this|null|undefined|delete|typeof|void|switch|case|default|try|catch|finally|throw|import|export|with|continue|super|constructor|toString|toJSON|__proto__)$/;

const TYPES =
  'number integer amount positive fraction count string text strings boolean actor list record any direction'.split(
    ' ',
  );

/** The built-ins that the preludes rely on. The host may replace any other. */
const FIXED = /^(time|print|component|task|all|race|after|every|on|waitFor)$/;

export function checkName(owner: string, name: string): void {
  check(owner, 'name', 'string', name);
  if (!identifierPattern.test(name) || RESERVED.test(name))
    throw new Mistake(`${owner}: ${describe(name)} cannot be the name of a command`);
  if (FIXED.test(name)) throw new Mistake(`${owner}: ${name} cannot be replaced`);
}

function checkType(owner: string, what: string, type: unknown): void {
  if (typeof type === 'string' && TYPES.includes(type.replace(/\?$/, ''))) return;
  const hint = suggest(String(type), TYPES) || ` (there are ${TYPES.join(', ')})`;
  throw new Mistake(`${owner}: ${what} has the unknown type ${describe(type)}${hint}`);
}

export function checkDescription(owner: string, { doc = '', returns = 'any' }: Description): Description {
  check(owner, 'doc', 'string', doc);
  checkType(owner, 'returns', returns);
  return { doc, returns };
}

export function endHostCall({ memo }: Action, cancelled: boolean): void {
  (memo as ((cancelled: boolean) => void) | undefined)?.(cancelled);
}

/** The commands that the host defines. */
export class HostCommands {
  /** Promises that scripts are waiting for. */
  pending = 0;
  /** Whether one was made since `letSettle`. */
  fresh = false;
  /** How many calls have ended. */
  ended = 0;
  /** A promise that settles in the tick that made it took no time. */
  private tick = 0;
  private resuming: Action | undefined;
  private postponed: (() => void) | undefined;

  constructor(
    private readonly actions: Actions,
    private readonly crossing: Crossing,
    private readonly onSettled: () => void,
  ) {}

  /** Checks a definition, and makes the command numbered `index` from it. */
  create(name: string, definition: CommandDefinition, index: number): [Command, Verb] {
    checkName('define', name);
    checkKeys(`define ${name}`, definition, ['params', 'run', 'doc', 'returns']);
    check(`define ${name}`, 'run', 'function', Reflect.get(definition, 'run'));
    const { params = {} } = definition;
    check(`define ${name}`, 'params', 'record', params);
    for (const [param, type] of Object.entries(params)) checkType(`define ${name}`, param, type);
    const described = checkDescription(`define ${name}`, definition);
    const command = toCommand(
      name,
      { kind: 'wait', ...described, params: params as Record<string, ParameterType> },
      index,
    );
    const verb: Verb = {
      label: () => name,
      begin: (action) =>
        this.begin(action, name, (context) => definition.run(actorOf(action.target), this.named(action), context)),
      end: endHostCall,
    };
    return [command, verb];
  }

  beginTick(): void {
    this.tick++;
    const { postponed } = this;
    if (!postponed) return;
    this.postponed = undefined;
    this.pending--;
    postponed();
  }

  beforeNextTick(work: () => void): void {
    this.postponed = work;
    this.pending++;
  }

  /** Gives a running action that a load has restored to its handler again. */
  resume(action: Action): void {
    this.resuming = action;
    action.verb.begin(action);
  }

  /** Gives promises that are as good as settled the chance to be so within this tick. */
  async letSettle(turn: () => Promise<void>): Promise<void> {
    this.fresh = false;
    await turn();
  }

  /** Begins an action that calls the host. Its verb must end with `endHostCall`. */
  begin(action: Action, name: string, run: (context: CommandContext) => unknown): number {
    const { actions, crossing, tick } = this;
    const resumed = action === this.resuming;
    let controller: AbortController | undefined;
    let [aborted, awaited] = [false, false];
    action.memo = (cancelled: boolean): void => {
      if (awaited) this.pending--;
      if ((aborted = cancelled)) controller?.abort();
    };
    const context = {
      time: action.time,
      resumed,
      by: actorOf(action.caller.record),
      get signal(): AbortSignal {
        controller ??= new AbortController();
        if (aborted) controller.abort();
        return controller.signal;
      },
    };
    const end = (failed: boolean, outcome: unknown): void => {
      const time = this.tick === tick && !resumed ? action.time : actions.now;
      let value;
      try {
        value = failed ? `${name}: ${messageOf(outcome)}` : crossing.fromHost('its result', outcome);
      } catch (error) {
        return end(true, error);
      }
      this.ended++;
      actions.finish(action, time, failed, value);
      if (awaited) this.onSettled();
    };
    try {
      const result = run(context);
      if (typeof (result as PromiseLike<unknown> | undefined)?.then !== 'function') end(false, result);
      else {
        if ((awaited = action.state !== 'ended')) this.pending++;
        this.fresh = true;
        Promise.resolve(result).then(
          (value) => end(false, value),
          (error: unknown) => end(true, error),
        );
      }
    } catch (error) {
      end(true, error);
    }
    return Infinity;
  }

  private named({ command: { params }, args }: Action): Arguments<Params> {
    const named = Object.fromEntries(params.map((param, i) => [param.name, this.crossing.toHost(args[i])]));
    const gone = params.find((param) => param.type === 'actor' && getField(named, param.name) === null);
    if (gone) throw new Mistake(`${gone.name} has been removed`);
    return named;
  }
}
