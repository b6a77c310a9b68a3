import { isTypeScript, type Language, languageOf } from '../../shared/actor-spec.ts';
import { plainText } from '../../shared/paths.ts';
import type { Finding, ScriptSetting } from '../../shared/script-setting.ts';
import { type Failure, type Place, type Problem, SourceError } from '../../shared/values/mistake.ts';
import { getField } from '../../shared/values/values.ts';
import { IGNORE_COMMENT, wrapWarning } from '../../shared/warnings.ts';
import type { Checker } from '../analysis/checker.ts';
import { loadChecker } from '../analysis/load-checker.ts';
import { nextTurn } from '../platform/frame-loop.ts';
import type { World } from '../world/world.ts';
import type { ActorRecord } from './actor-record.ts';
import type { SharedSource } from './sources.ts';
import type { StuckScripts, Warn } from './stuck-scripts.ts';

/** Checking gives the page a turn after this many milliseconds. */
const SLICE_MS = 4;

/**
 * Explains a stage's faults, and checks its scripts. A language's checker is downloaded at its first fault, or when
 * one of its scripts starts while something listens for warnings. If the download fails, faults keep the engine's words.
 */
export class Advisor {
  /** The sources that have yet to be checked, each with the first actor to run it. */
  private readonly unchecked = new Map<SharedSource, ActorRecord>();
  private readonly checkers = new Map<Language, Checker>();
  /** The places that have been reported to wrap. Each worker reports them anew. */
  private readonly wraps = new WeakMap<SharedSource, Set<string>>();
  /** If not, it only explains faults. */
  checksScripts = true;
  /** It is there from the first check on. */
  stuck: StuckScripts | undefined;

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
    if (this.checkers.has(language)) return undefined;
    return loadChecker(language).then(
      (checker) => this.checkers.set(language, checker),
      () => {},
    );
  }

  /** Downloads all that checks these scripts. It never rejects. */
  async prepare(sources: readonly SharedSource[]): Promise<void> {
    const languages = [...new Set(sources.map(({ language }) => language))];
    if (languages.length)
      await Promise.allSettled([this.watchForStuck(), ...languages.flatMap((each) => this.provide(each) ?? [])]);
  }

  /** Warns of what the text of each new script shows. */
  async checkNew(time: number): Promise<void> {
    const due = [...this.unchecked];
    this.unchecked.clear();
    await this.prepare(due.map(([source]) => source));
    let began = performance.now();
    for (const [{ name, text, language }, record] of due) {
      for (const finding of this.checkers.get(language)?.check(text, this.settingOf(record, language)) ?? [])
        if (finding.kind !== 'syntax') this.warn(record, name, finding, time);
      if (performance.now() - began < SLICE_MS) continue;
      await nextTurn();
      began = performance.now();
    }
  }

  /** The same error, explained, for a source that does not compile. */
  async explainRefusal({ name, text, language, typed }: SharedSource, error: SourceError): Promise<SourceError> {
    // The refusal may be about a module that the script imports.
    if (typed || error.file !== name) return error;
    await this.provide(language);
    const explained = this.checkers.get(language)?.explain(text, error.line, error.message, this.settingOf());
    return explained ? new SourceError({ ...explained, file: error.file }) : error;
  }

  /** A fault in a learner's words. If it is in a module, `from` is the line of the actor's script that led there. */
  explain(record: ActorRecord, { file, line, message, callers = [] }: Failure): Problem & { from?: Place } {
    const isOwn = (place: Place): boolean => record.sources.some(({ name }) => name === place.file);
    const from = isOwn({ file, line }) ? undefined : callers.find(isOwn);
    const explainAt = (place: Place, words = message): Pick<Finding, 'line' | 'message'> | undefined => {
      const [script, ...namesakes] = record.sources.filter(({ name }) => name === place.file);
      const language = script?.language ?? languageOf(place.file);
      const setting = this.settingOf(record, language);
      const text = script?.text ?? getField(setting.modules!, place.file);
      if (!language || text === undefined || namesakes.length || script?.typed || isTypeScript(place.file))
        return undefined;
      return this.checkers.get(language)?.explain(text, place.line, words, setting);
    };
    // Lua's `require` raises a module's syntax error at its own line, with the module's place before the words.
    const [, module, at, complaint] = /^([^:]+\.lua):(\d+): (.*\bnear .*)/.exec(message) ?? [];
    const inModule = module && explainAt({ file: module, line: Number(at) }, complaint);
    if (inModule) return { file, line, message: `${module}:${inModule.line}: ${inModule.message}` };
    const here = explainAt({ file, line });
    const language = record.sources.find(({ name }) => name === file)?.language ?? languageOf(file);
    const words =
      (here ?? (from && explainAt(from)))?.message ?? this.checkers.get(language!)?.advise(message) ?? message;
    return { file, line: here?.line ?? line, message: words, ...(from && { from }) };
  }

  /** Warns of an integer that has wrapped, at the script's own line if it has one among `places`. */
  wrapped(record: ActorRecord | undefined, places: readonly Place[], time: number): void {
    if (!record?.sources.length) return;
    const sourceOf = ({ file }: Place): SharedSource | undefined => record.sources.find(({ name }) => name === file);
    const textOf = (place: Place): string =>
      sourceOf(place)?.text ?? getField(this.surroundings().modules!, place.file) ?? '';
    // Beside an operation on bits, as in a hash, it is meant.
    const isMeant = (place: Place): boolean => {
      const line = plainText(textOf(place)).split('\n', place.line).at(-1)!;
      return IGNORE_COMMENT.test(line) || /[&|]|<<|>>|~(?!=)|0x/.test(line);
    };
    const place = places.find(sourceOf) ?? places[0];
    const source = sourceOf(place) ?? record.sources[0];
    const [key, reported] = [`${place.file}:${place.line}`, this.wraps.get(source) ?? new Set<string>()];
    if (reported.has(key) || isMeant(places[0]) || isMeant(place)) return;
    this.wraps.set(source, reported.add(key));
    this.warn(record, place.file, { kind: 'wraps', line: place.line, message: wrapWarning }, time);
  }

  private async watchForStuck(): Promise<void> {
    const { StuckScripts } = await import('./stuck-scripts.ts');
    this.stuck ??= new StuckScripts(
      this.tracks,
      ({ language, text }, record) => this.checkers.get(language)?.survey(text, this.settingOf(record, language)),
      this.warn,
    );
  }
}
