import * as v from 'valibot';
import { isRecord } from '../../shared/values/values.ts';
import type { CommandDefinition, Scene } from '../index.ts';
import { JsonDocument } from '../scene/files/json-document.ts';
import { boolean, list, number, object, record, text } from '../scene/format/scene-schema.ts';
import type { Input } from './inputs.ts';

export const RECORDING = 'stagecue-recording';
export const RECORDING_VERSION = 1;

/** What a host command came to: its value, or its error's message. */
export interface Outcome {
  failed: boolean;
  value?: unknown;
}

/** The moment at which the promise of the host command numbered `call` settled. */
export interface Settling extends Outcome {
  kind: 'settle';
  call: number;
}

/** All that is needed to play a session again. */
export interface Recording {
  format: typeof RECORDING;
  version: number;
  scene: Scene;
  /** Its length, in sixtieths of a second. */
  ticks: number;
  /** Each comes after that many ticks. */
  inputs: (({ tick: number } & Input) | ({ tick: number } & Settling))[];
  /** The parameters of each host command. */
  commands: Record<string, NonNullable<CommandDefinition['params']>>;
  /** For each call of one, in order: what it returned at once, or null for a promise. */
  calls: (Outcome | null)[];
}

const KINDS = [
  'keyDown',
  'keyUp',
  'pointer',
  'broadcast',
  'parameter',
  'reload',
  'module',
  'declare',
  'equip',
  'connect',
  'disconnect',
  'spawn',
  'pause',
  'resume',
  'stop',
  'remove',
  'send',
  'answer',
  'run',
  'evaluate',
  'set',
  'settle',
];
const count = v.pipe(number, v.integer('a whole number'), v.minValue(0, '0 or more'));

export function isRecording(value: unknown): value is Recording {
  return isRecord(value) && value.format === RECORDING;
}

/** Returns a copy, or throws with the path of what is wrong. */
export function checkRecording(recording: Recording): Recording {
  const document = JsonDocument.of('recording', recording);
  if (recording.version > RECORDING_VERSION) {
    throw document.error(
      ['version'],
      `this recording is of version ${recording.version}, and this stagecue reads up to ${RECORDING_VERSION}. Update stagecue to open it`,
    );
  }
  document.check(
    object({
      format: text,
      version: v.literal(RECORDING_VERSION, String(RECORDING_VERSION)),
      scene: record(v.unknown()),
      ticks: count,
      inputs: list(v.looseObject({ tick: count, kind: v.picklist(KINDS, 'a kind of input') }, 'a record')),
      commands: record(record(text)),
      calls: list(v.nullable(object({ failed: boolean, value: v.optional(v.unknown()) }))),
    }),
  );
  return structuredClone(recording);
}
