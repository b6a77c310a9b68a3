// The kinds of entry in a journal. Saves hold them, so a number never changes its meaning, and
// commands and fields go by name.
import type { Command } from '../../shared/commands.ts';
import type { Launch, Source } from '../../shared/protocol/messages.ts';
import { streamKey } from '../../shared/random.ts';
import type { Process } from '../scheduler/process.ts';
import { builtIn, handleFields } from '../scheduler/lent.ts';

/** What the scheduler was told. Each is about the process that the last `process` entry named. */
export const Input = {
  process: 0,
  now: 1,
  start: 2,
  answer: 3,
  failure: 4,
  event: 5,
  signal: 6,
  proceed: 7,
  pause: 8,
  unpause: 9,
  query: 10,
  end: 11,
} as const;

/** Where the scheduler stepped in. Each has the jobs taken and the steps spent since the entry before. */
export const Cut = {
  /** A task was cut off in mid-flight, and `withTicket` is added if it then waited for its queue. */
  inTask: 12,
  betweenJobs: 14,
  withTicket: 1,
  fatal: 16,
} as const;

/** What a script learned. A call has its command's name and a check of its arguments, and then its outcome. */
export const Learned = {
  /** A call that is carried out again in a replay. */
  rerun: 17,
  read: 18,
  instant: 19,
  wait: 20,
  mistake: 21,
  /** A call with any other effect on its process's counters. */
  unusual: 22,
  fact: 23,
  module: 24,
  badModule: 25,
} as const;

/**
 * A call of one of these commands has no name after it. Its kind and its command make one byte, from `FIRST_COMMON` up.
 * There is room for 37, and a new one goes at the end.
 */
export const COMMON: readonly string[] = `$get $item $items $keys $count $put $splice $set move turn wait teleport
  nearby time findNearest getField setField changeField takeField countActors getParameter isDown find`.split(/\s+/);
export const FIRST_COMMON = 32;
export const CALL_KINDS = Learned.unusual - Learned.rerun + 1;

/** A file by its name and digest. A shared realm outlives its scripts, so its journal has the text too, once. */
export type RecordedSource = readonly [name: string, digest: number, text?: string, typed?: boolean];

export interface RecordedStart {
  readonly actor: number;
  readonly launch: Omit<Launch, 'sources'>;
  readonly sources: readonly RecordedSource[];
  readonly key: number;
  readonly draws: number;
  readonly spawned: number;
  readonly paused: boolean;
}

const digests = new WeakMap<Source, number>();

export function digestOf(source: Source): number {
  if (!digests.has(source)) digests.set(source, streamKey(streamKey(0, source.name), source.text));
  return digests.get(source)!;
}

export const isShared = ({ realm, components }: Omit<Launch, 'sources'>): boolean =>
  realm !== undefined || !!components;

/** These need nothing of the world, so a journal does not hold their results. */
export const isRerun = (command: Command): boolean => command.kind === 'task' || command === builtIn.time;

/** The counters of a process that a call may move. Saves hold how far each moved, in this order. */
export const COUNTERS = ['emitted', 'answered', 'spawned', 'branchIds'] as const;

export const movedSince = (process: Process, before: readonly number[]): number[] =>
  COUNTERS.map((counter, index) => process[counter] - before[index]);

const bits = new Int32Array(1);
const single = new Float32Array(bits.buffer);

function hashOf(arg: unknown): number {
  // Single precision hides the last digits, in which two browsers' sines may differ.
  if (typeof arg === 'number') return ((single[0] = Math.abs(arg) < 1e-9 ? 0 : arg), bits[0]);
  if (typeof arg === 'bigint') return Number(arg) | 0;
  if (typeof arg !== 'string') return arg === true ? 1 : 0;
  let hash = arg.length;
  for (let i = Math.min(arg.length, 24); i--;) hash = (hash * 31 + arg.charCodeAt(i)) | 0;
  return hash;
}

const FIELD_HASHES = handleFields.map(hashOf);

const byteOf = (hash: number): number => Math.imul(hash ^ (hash >>> 16), 0x297a2d39) >>> 24 || 1;

/**
 * A byte that tells most calls of one command apart, or 0 for no check. A print is not checked, since
 * it may show an address, and nor is a call on an actor that is long forgotten.
 */
export function checkOf(command: Command, target: number | undefined, args: readonly unknown[]): number {
  if (command.shows || target === 0 || command === builtIn.$reply) return 0;
  if (command === builtIn.$get) return checkOfField(target, args[0] as number);
  let hash = (target ?? 0) | 0;
  for (let i = 0; i < args.length; i++) hash = (Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) + hashOf(args[i])) | 0;
  return byteOf(hash);
}

/** The same for a call of `$get`. */
export const checkOfField = (target: number | undefined, index: number): number =>
  target === 0 ? 0 : byteOf((target ?? 0) ^ FIELD_HASHES[index]);
