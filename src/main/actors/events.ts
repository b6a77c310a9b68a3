import { Mistake, type Place, type Problem } from '../../shared/values/mistake.ts';
import { check } from '../../shared/parameters.ts';
import type { MistakeKind } from '../../shared/script-setting.ts';
import { printable } from '../../shared/printable.ts';
import { suggest } from '../../shared/values/suggest.ts';
import { describe } from '../../shared/values/values.ts';
import { placeOfWarning, warningText } from '../../shared/warnings.ts';
import type { Speech } from '../actions/action.ts';
import type { Actor } from './actor.ts';
import type { ActorState } from './script-state.ts';

interface About {
  readonly actor: Actor;
  /** Stage time, in seconds. */
  readonly time: number;
}

/** A script's mistake. It has stopped that actor, and no other. */
export interface Fault extends About, Place {
  readonly message: string;
  /** For a fault inside a module: the line of the actor's own script that called it. */
  readonly from?: Place;
}

/** Something legal that is surely not meant. Nothing has stopped. */
export interface Warning extends Problem {
  /** Which check has found it, if it is one of the mistakes that the checker knows. */
  readonly kind?: MistakeKind;
  /** The actor whose script it is about. A warning about a scene's file has none. */
  readonly actor: Actor | undefined;
  /** Stage time, in seconds. */
  readonly time: number;
}

/** A script plays a file, a built-in effect or a note. */
interface Sound extends About {
  /** As the script gave it. */
  readonly name: string;
  /** From 0 to 1. */
  readonly volume: number;
  /** Only a file has one. */
  readonly url?: string;
  /** A note's MIDI number, its pitch in hertz and its length. `signal` is aborted if it is cut short. */
  readonly note?: number;
  readonly frequency?: number;
  readonly seconds?: number;
  readonly signal?: AbortSignal;
}

export interface StageEvents {
  print: About & { readonly text: string };
  fault: Fault;
  warning: Warning;
  /** A command leaves its queue. `actor` is the one that it acts on, and `by` the one whose script gave it. */
  command: About & Place & { readonly by: Actor; readonly name: string; readonly args: readonly unknown[] };
  /** An actor's state has changed, or it has been removed. */
  state: About & { readonly state: ActorState };
  say: About & { readonly text: string };
  /** `signal` is aborted when the question closes, whether it was answered, lost a race or was cancelled. */
  ask: About & Speech & Required<Pick<Speech, 'answer'>> & { readonly signal: AbortSignal };
  sound: Sound;
  /** A script calls `plotValue`. */
  plot: About & { readonly name: string; readonly value: number };
  /** A component fires an output. */
  output: About & { readonly component: string; readonly output: string; readonly value: unknown };
  /** Its worker had to be replaced, because of `culprit` if that is known, so its scripts start again. */
  restart: About & { readonly culprit: Actor | undefined };
}

type Name = keyof StageEvents;
const names: readonly Name[] = [
  'print',
  'fault',
  'warning',
  'command',
  'state',
  'say',
  'ask',
  'sound',
  'plot',
  'output',
  'restart',
];

/** The host's listeners. Prints, faults and warnings that have none go to the console, so that they are not lost. */
export class Events {
  /** False for a stage whose warnings are meant for nobody. A listener would have its scripts checked. */
  logsWarnings = true;
  /** How many events are being heard now, one within another. */
  depth = 0;
  private readonly listeners = new Map<Name, readonly ((event: never) => void)[]>();
  /** What happened while the scene loaded, before anyone could listen. */
  private held: (() => void)[] | undefined;
  /** Faults for the console, with the names of the actors that had each. */
  private readonly unlogged = new Map<string, string[]>();
  /** The places of the warnings that the console has had. */
  private readonly warned = new Set<string>();

  on<N extends Name>(name: N, listener: (event: StageEvents[N]) => void): () => void {
    if (!names.includes(name)) {
      throw new Mistake(
        `on: there is no event ${describe(name)}${suggest(String(name), names) || ` (there are ${names.join(', ')})`}`,
      );
    }
    check('on', 'listener', 'function', listener);
    const own = (event: StageEvents[N]): void => listener(event);
    this.listeners.set(name, [...(this.listeners.get(name) ?? []), own]);
    return () =>
      this.listeners.set(
        name,
        this.listeners.get(name)!.filter((other) => other !== own),
      );
  }

  has(name: Name): boolean {
    return !!this.listeners.get(name)?.length;
  }

  hold(): void {
    this.held = [];
  }

  release(): void {
    const { held } = this;
    this.held = undefined;
    if (held) for (const emit of held) emit();
  }

  emit<N extends Name>(name: N, event: StageEvents[N]): void {
    // A question may have closed before anyone could listen.
    const isClosed = (): boolean => name === 'ask' && (event as StageEvents['ask']).signal.aborted;
    if (this.held) return void this.held.push(() => isClosed() || this.emit(name, event));
    if (!this.has(name)) return this.log(name, event);
    this.depth++;
    for (const listener of this.listeners.get(name)!) {
      try {
        listener(event as never);
      } catch (error) {
        // One listener's bug must not leave a tick half done.
        console.error(`stagecue: a "${name}" listener threw`, error);
      }
    }
    this.depth--;
  }

  private log(name: Name, event: StageEvents[Name]): void {
    if (name === 'fault') this.logFault(event as Fault);
    if (name === 'warning' && this.logsWarnings) this.logWarning(event as Warning);
    if (name !== 'print') return;
    const { actor, text } = event as StageEvents['print'];
    console.log('%s', printable(`${actor.name}: ${text}`));
  }

  private logWarning(warning: Warning): void {
    const place = placeOfWarning(warning);
    if (this.warned.has(place)) return;
    this.warned.add(place);
    console.warn('%s', printable(warningText(warning)));
  }

  private logFault({ file, line, message, actor }: Fault): void {
    const text = `${file}:${line}: ${message}`;
    const actors = this.unlogged.get(text);
    if (actors) return void actors.push(actor.name);
    // The first is logged at once. Its twins within the next second are counted, and logged as one.
    console.error('%s', printable(`${text} (${actor.name})`));
    const twins: string[] = [];
    this.unlogged.set(text, twins);
    setTimeout(() => {
      this.unlogged.delete(text);
      if (twins.length)
        console.error(
          '%s',
          printable(`${text} (${twins[0]}${twins.length > 1 ? ` and ${twins.length - 1} more` : ''})`),
        );
    }, 1000);
  }
}
