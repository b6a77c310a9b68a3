import { isTypeScript, type Language, type Script, scriptLanguageOf } from '../../shared/actor-spec.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import type { Source } from '../../shared/protocol/messages.ts';
import { suggest } from '../../shared/values/suggest.ts';
import { describe, getField } from '../../shared/values/values.ts';

/** A source, with the number of actors and compilations that use it. */
export interface SharedSource extends Source {
  readonly language: Language;
  /** The language as its script gave it. */
  readonly written: Script['language'];
  users: number;
  /** Some actor has started it. */
  hasRun: boolean;
  /** A list of just itself, which a crowd shares. */
  readonly alone: SharedSource[];
}

export function byLanguage(sources: readonly SharedSource[]): SharedSource[][] {
  const languages = new Set(sources.map(({ language }) => language));
  return [...languages].map((one) => sources.filter(({ language }) => language === one));
}

/** The stage's scripts. Equal ones are one source, so a worker compiles them once for any number of actors. */
export class Sources {
  /** By text, then by language and name. */
  private readonly known = new Map<string, Map<string, SharedSource>>();
  private lastId = 0;
  private last: SharedSource | undefined;

  constructor(
    private readonly modules: Readonly<Record<string, string>>,
    private readonly onUnused: (source: SharedSource) => void,
  ) {}

  /** The text of every script in use, and of every module. */
  get texts(): string[] {
    return [...this.known.keys(), ...Object.values(this.modules)];
  }

  /** Turns the name of a module into its script. */
  resolve(owner: string, script: Script | string): Script {
    if (typeof script !== 'string') return script;
    const [source, language] = [getField(this.modules, script), scriptLanguageOf(script)];
    if (source !== undefined && language) return { language, source, name: script };
    const hint = suggest(script, Object.keys(this.modules)) || '; give { language, source } for a script in place';
    throw new Mistake(`${owner}: there is no script file ${describe(script)} among the modules${hint}`);
  }

  acquire({ language, source: text, name = `script.${language}` }: Script): SharedSource {
    let source = this.last;
    if (!source?.users || source.text !== text || source.name !== name || source.written !== language) {
      const namesakes = this.known.get(text) ?? new Map<string, SharedSource>();
      source = namesakes.get(language + name);
      if (!source) {
        const typed = language === 'ts' || (language === 'js' && isTypeScript(name));
        const runsAs = typed ? 'js' : language;
        source = {
          id: ++this.lastId,
          name,
          text,
          typed,
          language: runsAs,
          written: language,
          users: 0,
          hasRun: false,
          alone: [],
        };
        source.alone.push(source);
        this.known.set(text, namesakes.set(language + name, source));
      }
    }
    source.users++;
    return (this.last = source);
  }

  release(source: SharedSource): void {
    if (--source.users) return;
    const namesakes = this.known.get(source.text)!;
    namesakes.delete(source.written + source.name);
    if (!namesakes.size) this.known.delete(source.text);
    this.onUnused(source);
  }
}
