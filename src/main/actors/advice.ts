import { isTypeScript, type Language, languageOf } from '../../shared/actor-spec.ts';
import { plainText } from '../../shared/paths.ts';
import type { Finding, ScriptSetting } from '../../shared/script-setting.ts';
import { type Place, type Problem, SourceError } from '../../shared/values/mistake.ts';
import { getField } from '../../shared/values/values.ts';
import { IGNORE_COMMENT, wrapWarning } from '../analysis/meaning/remarks.ts';
import type { Checker } from '../analysis/checker.ts';
import { loadChecker } from '../analysis/load-checker.ts';
import { nextTurn } from '../platform/frame-loop.ts';
import type { World } from '../world/world.ts';
import type { ActorRecord } from './actor-record.ts';
import type { SharedSource } from './sources.ts';
import { StuckScripts, type Warn } from './stuck-scripts.ts';

/** Checking gives the page a turn after this many milliseconds. */
const SLICE_MS = 4;

/** It matches only if no other module's name is near. */
const MISSING_MODULE = /^module '.*' not found$/;

const withRemedy = ({ file, line, message }: Problem): Problem => ({
  file,
  line,
  message: `${message}. Check its name, and that its file is in the "modules" of the scene or the stage`,
});

/** The work of a stage's `Advisor`, which is downloaded when there is first some to do. */
export class Advice {
  readonly checkers = new Map<Language, Checker>();
  /** It is there from the first check on. */
  stuck: StuckScripts | undefined;
  /** The places that have been reported to wrap. Each worker reports them anew. */
  private readonly wraps = new WeakMap<SharedSource, Set<string>>();

  constructor(
    private readonly tracks: World['tracks'],
    private readonly settingOf: (record?: ActorRecord, language?: Language) => ScriptSetting,
    private readonly warn: Warn,
  ) {}

  async load(language: Language): Promise<void> {
    const checker = await loadChecker(language);
    if (!this.checkers.has(language)) this.checkers.set(language, checker);
  }

  /** Warns of what the text of each script shows, and from then on of scripts that get nowhere. */
  async check(scripts: readonly (readonly [SharedSource, ActorRecord])[], time: number): Promise<void> {
    this.stuck ??= new StuckScripts(
      this.tracks,
      ({ language, text }, record) => this.checkers.get(language)?.survey(text, this.settingOf(record, language)),
      this.warn,
    );
    let began = performance.now();
    for (const [{ name, text, language }, record] of scripts) {
      for (const finding of this.checkers.get(language)?.check(text, this.settingOf(record, language)) ?? [])
        if (finding.kind !== 'syntax') this.warn(record, name, finding, time);
      if (performance.now() - began < SLICE_MS) continue;
      await nextTurn();
      began = performance.now();
    }
  }

  /** The same error, explained, for a source that does not compile. */
  explainRefusal({ name, text, language, typed }: SharedSource, error: SourceError): SourceError {
    if (MISSING_MODULE.test(error.message)) return new SourceError(withRemedy(error));
    // The refusal may be about a module that the script imports.
    if (typed || error.file !== name) return error;
    const explained = this.checkers.get(language)?.explain(text, error.line, error.message, this.settingOf());
    return explained ? new SourceError({ ...explained, file: error.file }) : error;
  }

  /** A fault in a learner's words. Its cause may lie at `from`, the script's line that called a module. */
  explain(record: ActorRecord, { file, line, message }: Problem, from: Place | undefined): Problem {
    if (MISSING_MODULE.test(message)) return withRemedy({ file, line, message });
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
    return { file, line: here?.line ?? line, message: words };
  }

  /** Warns of an integer that has wrapped, at the script's own line if it has one among `places`. */
  wrapped(record: ActorRecord, places: readonly Place[], time: number): void {
    if (!record.sources.length) return;
    const sourceOf = ({ file }: Place): SharedSource | undefined => record.sources.find(({ name }) => name === file);
    const textOf = (place: Place): string =>
      sourceOf(place)?.text ?? getField(this.settingOf().modules!, place.file) ?? '';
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
}
