// What stands beside the seam in engine.ts. Running a script needs none of it.
import type { StackFrame } from '../../shared/protocol/debugging.ts';
import type { ComponentLaunch, Query } from '../../shared/protocol/messages.ts';
import type { Place } from '../../shared/values/mistake.ts';
import type { Engine, Host, Realm } from './engine.ts';
import type { Wait } from './wait.ts';

/** For the debugger, and for the host's `evaluate`. */
export interface DebugRealm {
  /** Answers a question of the host's, through the command `$reply`. `frame` is one of a stopped script's, or -1. */
  query(id: number, kind: Query, text: string, frame: number): void;
}

export interface DebugHost {
  /** Whether scripts are to report each line. */
  readonly debug: boolean;
  /** Notes the line that is about to run, and says whether the script should `halt` before it. */
  atLine(place: Place): boolean;
  halt(stack: readonly StackFrame[]): Wait;
  nameOf(actor: bigint): string;
}

/** For components, of which one realm runs those of many actors. */
export interface ComponentRealm {
  /** Runs the actor's components. */
  attach(preludes: readonly string[], components: ComponentLaunch): void;
  /** A run has ended in a realm that lives on. */
  endRun?(run: number): void;
}

export interface ComponentHost {
  /** The id of the run that is under way: one start of an actor's scripts, or of its components. */
  readonly run: number;
}

/** For Lua's integers and its `math.randomseed`. */
export interface LuaHost {
  /** Reports an integer that has wrapped round: its place, and then the calls in other files that led there. */
  wrapped(places: readonly Place[]): void;
  reseed(seed: string): void;
}

export type FullRealm = Realm & DebugRealm & ComponentRealm;
export type FullEngine = Engine<FullRealm>;
export type FullHost = Host & DebugHost & ComponentHost & LuaHost;
