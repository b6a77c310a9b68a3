import type { Loose } from '../../shared/values/values.ts';
import type { DeclarationSpec } from '../../shared/declaration.ts';
import type { Actor } from '../actors/actor.ts';

/** What a component of the host's is given. */
export interface ComponentContext {
  readonly actor: Actor;
  /** Its declared properties, which scripts and saves see too. */
  readonly properties: Record<string, Loose>;
  fire(output: string, value?: unknown): void;
}

/** The lifecycle, all of it optional. */
export interface ComponentLifecycle {
  /** Gets what `save` returned, or `{}`. */
  load?(state: Record<string, Loose>): void;
  /** Runs after every component's `load`. */
  start?(): void;
  /** Runs in place of `start` when a resumable save is loaded, since the component had already started. */
  restored?(): void;
  /** Runs 60 times in each second of stage time. */
  update?(seconds: number): void;
  /** Runs on `collide` and on `enter`. */
  collide?(other: Actor): void;
  /** Returns state to keep beside the declared properties. */
  save?(): Record<string, unknown> | undefined;
  /** Returns the state that a copy's `load` gets. */
  copy?(): Record<string, unknown> | undefined;
  remove?(): void;
}

/** A component written on the host. */
export interface ComponentDefinition extends DeclarationSpec {
  /** Methods that scripts may call and wait for, beside the inputs. */
  methods?: readonly string[];
  /** Makes one instance: its lifecycle, and a method for each input and each of `methods`. */
  create(context: ComponentContext): ComponentLifecycle & Record<string, Loose>;
}

export interface Job {
  cancel(): void;
  /** The seconds until it ends. */
  left(): number;
}

/** What the built-in components need beyond a context, to keep exact time. */
export interface ActionStarter {
  /** Begins a command on the actor. */
  perform(command: 'moveTo' | '$timer', args: number[], done: () => void): Job;
  /** Takes back the command that the component had under way at a resumable save, if it had one. */
  reclaim(done: () => void): Job | undefined;
}

export interface BuiltInDefinition extends Omit<ComponentDefinition, 'create'> {
  create(context: ComponentContext, starter: ActionStarter): ReturnType<ComponentDefinition['create']>;
}
