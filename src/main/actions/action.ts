import type { Command, CommandName } from '../../shared/commands.ts';
import type { Value } from '../../shared/values/values.ts';
import { Body } from '../world/body.ts';

/** The properties that commands take turns to drive. */
export const Hold = { position: 1, heading: 2, speech: 4 } as const;

export interface Speech {
  readonly text: string;
  /** Present while an `ask` waits for its answer. */
  readonly choices?: readonly string[];
  /** Present while `askText` or `askNumber` waits for its answer. */
  readonly expects?: 'text' | 'number';
  /** Why the last answer was refused, when a number is asked for again. */
  readonly problem?: string;
  /** Answers with typed text or, where there are choices, with one of them or its index from 0. */
  readonly answer?: (choice: string | number) => void;
}

/** An actor, as far as actions are concerned. */
export abstract class ActionTarget extends Body {
  /** The last of `own`, which are linked through `older` and `newer`. */
  newest: Action | undefined = undefined;
  /** The open actions that other actors began on it. */
  guests: Set<Action> | undefined = undefined;
  /** Those that wait for their turn, oldest first. */
  waiting: Action[] | undefined = undefined;
  held = 0;
  /** No action on it starts before these: when its last speech or pause ended. Its track has the same for motion. */
  speechFreeAt = 0;
  resumedAt = 0;
  speech: Speech | undefined = undefined;
  /** The last action to finish on it, for `activity`. */
  last: Action | undefined = undefined;

  /** Its scripts rest, for the host or for a cut scene. Only the host's pause stops what others do to it. */
  abstract get paused(): boolean;
  abstract get pausedByHost(): boolean;

  /** The open actions that its scripts began, on any actor, oldest first. */
  get own(): Action[] {
    const own = [];
    for (let action = this.newest; action; action = action.older) own.push(action);
    return own.reverse();
  }
}

/** The script that an action answers to. */
export interface Caller {
  readonly record: ActionTarget;
  /** Called once, unless the action is cancelled. If it `failed`, `value` is the message. */
  settle(action: Action, failed: boolean, value: Value): void;
}

/** What a command does on the main thread. */
export interface Verb {
  readonly holds?: number;
  /** For a verb whose holds depend on its arguments. */
  holdsFor?(args: readonly Value[]): number;
  /** Solids stop it. */
  readonly stoppable?: true;
  /** Nothing keeps its actions once they have ended, so commands/spares.ts may use them again. */
  readonly renewable?: true;
  /**
   * Starts the action at `action.time`, and returns how long it lasts: nothing for no time at all,
   * Infinity until `Actions.finish` is called, or NEXT_TICK. It may throw a Mistake.
   */
  begin(action: Action): number | void;
  /** A solid has stopped it: this one, or a tile. */
  stopped?(action: Action, other: Body | undefined): void;
  /** For an action of several legs. Starts the next at `action.end` and returns how long it lasts, or nothing to end. */
  next?(action: Action): number | undefined;
  /** The arguments that do what is left of an action that was shelved with this share of it to go, or nothing if it is done. */
  rest?(action: Action, left: number): readonly Value[] | undefined;
  /** Called once it has begun and then ends, in any way. */
  end?(action: Action, cancelled: boolean): void;
  /** What a resumable save keeps of a running action, beside its arguments, times and track. By default `memo`, if that is plain data. */
  save?(action: Action): Value;
  /** Called after a load in place of `begin`, with that value in `memo`. It sets up again what lives outside the action. */
  resume?(action: Action): void;
  label?(args: readonly Value[]): string;
}

/** Some of the verbs, by the names of their rows. */
export type Verbs = Partial<Record<CommandName, Verb>>;

export const NEXT_TICK = -1;

/** A command, from its arrival on the main thread to its end. */
export class Action {
  /** One that is `shelved` holds nothing, and begins afresh when a cut scene gives its caller back. */
  state: 'queued' | 'waiting' | 'running' | 'suspended' | 'shelved' | 'ended' = 'queued';
  /** Both are set as it leaves its queue. */
  verb: Verb = undefined!;
  target: ActionTarget = undefined!;
  /** When it ends, and when the agenda should notice that. */
  end = Infinity;
  due = Infinity;
  result: Value = undefined;
  /** Its places in the agenda and in its caller's list, and the order in which it began. */
  seat = -1;
  older: Action | undefined = undefined;
  newer: Action | undefined = undefined;
  sequence = 0;
  /** Whatever its verb, or a pause, needs to keep. */
  memo: unknown = undefined;
  pause: { readonly since: number; readonly track: Float64Array } | undefined = undefined;

  /** When its script issued it and, once it has begun, when it began. */
  time = NaN;

  constructor(
    public caller: Caller,
    public ticket: number,
    time: number,
    public command: Command,
    public args: readonly Value[],
    public file: string,
    public line: number,
    /** How many edits of props its script could have seen. */
    public editsSeen = 0,
  ) {
    this.time = time;
  }
}
