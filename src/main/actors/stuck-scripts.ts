import { busyLoop, wallBump } from '../analysis/meaning/stuck.ts';
import type { Survey } from '../analysis/checker.ts';
import type { Finding } from '../../shared/script-setting.ts';
import type { Place } from '../../shared/values/mistake.ts';
import type { Action } from '../actions/action.ts';
import type { World } from '../world/world.ts';
import type { ActorRecord, Process } from './actor-record.ts';
import type { SharedSource } from './sources.ts';

/** A script is judged after this many bumps in a row, and one that chooses at random after this many. */
const BUMPS = 5;
const RANDOM_BUMPS = 20;
const BUSY_SECONDS = 3;
/** Slices that lie further apart than this are separate pieces of work. */
const BUSY_GAP = 0.5;

export type Warn = (record: ActorRecord, file: string, finding: Finding, time: number) => void;

interface Bumps {
  readonly pose: readonly number[];
  readonly since: number;
  count: number;
}

/** Notices the scripts that run and get nowhere. Each line is reported once, however many actors share it. */
export class StuckScripts {
  private readonly bumps = new WeakMap<object, Bumps>();
  private readonly work = new WeakMap<Process, { readonly ticket: number; since: number; last: number }>();
  /** For each script, its survey and the places that have been reported. */
  private readonly known = new WeakMap<SharedSource, { survey: Survey | undefined; reported: Set<string> }>();

  constructor(
    private readonly tracks: World['tracks'],
    private readonly surveyOf: (source: SharedSource, record: ActorRecord) => Survey | undefined,
    private readonly warn: Warn,
  ) {}

  /** A solid has stopped a move or a step. */
  blocked({ caller, target, command, file, line, end }: Action): void {
    if (target !== caller.record) return;
    const { tracks } = this;
    const { slot } = target;
    const pose = [
      tracks.position(slot, 0, Infinity),
      tracks.position(slot, 1, Infinity),
      tracks.heading(slot, Infinity),
    ];
    let bumps = this.bumps.get(caller);
    if (!bumps?.pose.every((value, i) => Math.abs(value - pose[i]) < 1e-6))
      this.bumps.set(caller, (bumps = { pose, since: end, count: 0 }));
    const count = ++bumps.count;
    if (count !== BUMPS && count !== RANDOM_BUMPS) return;
    const bump = { command: command.name, isSure: count === RANDOM_BUMPS, hasWaited: end - bumps.since > 1e-3 };
    this.judge(caller as Process, { file, line }, end, (survey, own) => wallBump(survey, own, bump));
  }

  /** A process has used up a slice, at this place if its engine knows one. */
  busy(process: Process, place: Place, now: number): void {
    let work = this.work.get(process);
    if (work?.ticket !== process.lastTicket || now - work.last > BUSY_GAP)
      this.work.set(process, (work = { ticket: process.lastTicket, since: now, last: now }));
    work.last = now;
    if (now - work.since < BUSY_SECONDS) return;
    work.since = Infinity;
    this.judge(process, place, now, (survey, own) => busyLoop(survey, own, BUSY_SECONDS));
  }

  /** `rule` gets the line if it is the script's own, and 0 if it is a module's or unknown. */
  private judge(
    { record, language }: Process,
    { file, line }: Place,
    time: number,
    rule: (survey: Survey, line: number) => Finding | undefined,
  ): void {
    const own = record.sources.find(({ name }) => name === file);
    const source = own ?? record.sources.findLast((each) => each.language === language);
    if (!source) return;
    if (!this.known.has(source)) this.known.set(source, { survey: this.surveyOf(source, record), reported: new Set() });
    const { survey, reported } = this.known.get(source)!;
    const finding = survey && rule(survey, own ? line : 0);
    if (!finding || reported.has(`${finding.kind} ${finding.line}`)) return;
    reported.add(`${finding.kind} ${finding.line}`);
    if (!survey.ignores(finding.line)) this.warn(record, source.name, finding, time);
  }
}
