import type { Language } from '../../shared/actor-spec.ts';
import type { ScriptSetting } from '../../shared/script-setting.ts';
import type { Failure, Place, Problem, SourceError } from '../../shared/values/mistake.ts';
import type { World } from '../world/world.ts';
import type { ActorRecord } from './actor-record.ts';
import type { Advice } from './advice.ts';
import type { SharedSource } from './sources.ts';
import type { Warn } from './stuck-scripts.ts';

/**
 * Explains a stage's faults, and checks its scripts. A language's checker is downloaded at its first fault, or when
 * one of its scripts starts while something listens for warnings. If the download fails, faults keep the engine's words.
 */
export class Advisor {
  /** The sources that have yet to be checked, each with the first actor to run it. */
  private readonly unchecked = new Map<SharedSource, ActorRecord>();
  /** If not, it only explains faults. */
  checksScripts = true;
  advice: Advice | undefined;

  constructor(
    private readonly tracks: World['tracks'],
    private readonly surroundings: () => ScriptSetting,
    private readonly warn: Warn,
  ) {}

  get hasUnchecked(): boolean {
    return this.checksScripts && this.unchecked.size > 0;
  }

  started(record: ActorRecord, source: SharedSource): void {
    source.hasRun = true;
    if (!source.typed) this.unchecked.set(source, record);
  }

  forget(source: SharedSource): void {
    this.unchecked.delete(source);
  }

  /** What surrounds one of an actor's scripts. With no actor, what surrounds a module. */
  settingOf(record?: ActorRecord, language?: Language): ScriptSetting {
    if (!record) return { ...this.surroundings(), isOpen: true };
    const { identifier, realm, commands } = record.scriptOptions;
    const alike = record.sources.filter((source) => source.language === language);
    return {
      ...this.surroundings(),
      allowed: commands,
      globals: identifier ? [identifier] : [],
      siblings: alike.length > 1 ? alike.map(({ text }) => text) : [],
      isOpen: realm !== undefined,
    };
  }

  /** Returns nothing if the checker is here. The promise never rejects. */
  provide(language: Language): Promise<unknown> | undefined {
    if (this.advice?.checkers.has(language)) return undefined;
    return this.loadAdvice()
      .then((advice) => advice.load(language))
      .catch(() => {});
  }

  /** Downloads all that checks these scripts. It never rejects. */
  async prepare(sources: readonly SharedSource[]): Promise<void> {
    await Promise.all(
      [...new Set(sources.map(({ language }) => language))].flatMap((each) => this.provide(each) ?? []),
    );
  }

  /** Warns of what the text of each new script shows. */
  async checkNew(time: number): Promise<void> {
    const due = [...this.unchecked];
    this.unchecked.clear();
    await this.prepare(due.map(([source]) => source));
    await this.advice?.check(due, time);
  }

  async explainRefusal(source: SharedSource, error: SourceError): Promise<SourceError> {
    if (!source.typed) await this.provide(source.language);
    return this.advice?.explainRefusal(source, error) ?? error;
  }

  /** If a fault is in a module, `from` is the line of the actor's script that led there. */
  explain(record: ActorRecord, { callers = [], ...problem }: Failure): Problem & { from?: Place } {
    const isOwn = ({ file }: Place): boolean => record.sources.some(({ name }) => name === file);
    const from = isOwn(problem) ? undefined : callers.find(isOwn);
    return { ...(this.advice?.explain(record, problem, from) ?? problem), ...(from && { from }) };
  }

  async wrapped(record: ActorRecord, places: readonly Place[], time: number): Promise<void> {
    (await this.loadAdvice()).wrapped(record, places, time);
  }

  private async loadAdvice(): Promise<Advice> {
    const loaded = await import('./advice.ts');
    return (this.advice ??= new loaded.Advice(this.tracks, this.settingOf.bind(this), this.warn));
  }
}
