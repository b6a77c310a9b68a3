import { effectNames, isSoundPath } from '../../shared/sounds.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import { suggest } from '../../shared/values/suggest.ts';
import { describe, getField } from '../../shared/values/values.ts';
import type { Action, Verb } from '../actions/action.ts';
import { actorOf } from '../actors/actor.ts';
import type { Events } from '../actors/events.ts';
import type { Capability } from '../capabilities/capability.ts';
import type { Provenance } from '../scene/provenance.ts';

const SEMITONES = 'c d ef g a b';
const ACCIDENTALS: Readonly<Record<string, number>> = { '#': 1, '♯': 1, b: -1, '♭': -1 };

/** The MIDI number of a note. Without an octave, a name is in that of middle C. */
function readNote(given: string): number {
  const [, letter, accidental, octave = '4'] = /^([a-gA-G])([#♯b♭]?)(\d)?$/.exec(given.trim()) ?? [];
  const note = letter
    ? 12 * (Number(octave) + 1) + SEMITONES.indexOf(letter.toLowerCase()) + (ACCIDENTALS[accidental] ?? 0)
    : /^\d+(\.\d+)?$/.test(given)
      ? Number(given)
      : NaN;
  if (note <= 127) return note;
  throw new Mistake(
    `playNote: note must be a name such as "C4" or "F#5", or a MIDI number from 0 to 127 (60 is middle C), got ${describe(Number(given) || given)}`,
  );
}

/** Tells the host what to play. The stage itself is silent, so its timing is the same with no speaker. */
export class Sounds implements Capability<'sounds'> {
  private readonly notes = new WeakMap<Action, AbortController>();

  readonly verbs: Record<'playSound' | 'playNote', Verb> = {
    playSound: {
      begin: ({ target, time, args }) => {
        const [name, volume = 1] = args as [string, number?];
        const url = this.urlOf(name);
        this.events.emit('sound', { actor: actorOf(target), time, name, volume, ...(url && { url }) });
      },
    },
    playNote: {
      label: () => 'Playing a note',
      begin: (action) => {
        const [name, seconds] = action.args as [string, number];
        const note = readNote(name);
        const cut = new AbortController();
        const { signal } = cut;
        this.notes.set(action, cut);
        const frequency = 440 * 2 ** ((note - 69) / 12);
        const actor = actorOf(action.target);
        this.events.emit('sound', { actor, time: action.time, name, volume: 1, note, frequency, seconds, signal });
        return seconds;
      },
      end: (action, cancelled) => void (cancelled && this.notes.get(action)?.abort()),
    },
  };

  constructor(
    private readonly events: Events,
    private readonly scene: () => Pick<Provenance, 'sounds' | 'imageUrl'> | undefined,
  ) {}

  /** A built-in effect has none. */
  private urlOf(name: string): string | undefined {
    const scene = this.scene();
    const path = getField(scene?.sounds, name) ?? (isSoundPath(name) ? name : undefined);
    if (path !== undefined) return scene?.imageUrl(path) ?? path;
    const known = [...Object.keys(scene?.sounds ?? {}), ...effectNames];
    if (known.includes(name)) return undefined;
    const hint = suggest(name, known) || ` (there are ${known.slice(-30).join(', ')})`;
    throw new Mistake(`playSound: there is no sound ${describe(name)}${hint}`);
  }
}
