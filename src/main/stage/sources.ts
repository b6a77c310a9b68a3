import { type Language, languageOf, type Script } from '../../shared/actor-spec.ts';
import { Mistake } from '../../shared/mistake.ts';
import type { Source } from '../../shared/protocol.ts';
import { suggest } from '../../shared/suggest.ts';
import { describe, getField } from '../../shared/values.ts';

/** A source, with the number of actors and compilations that use it. */
export interface SharedSource extends Source {
  readonly language: Language;
  users: number;
}

/** The stage's scripts. Equal ones are one source, so a worker compiles them once for any number of actors. */
export class Sources {
  /** By text, then by language and name. */
  private readonly known = new Map<string, Map<string, SharedSource>>();
  private lastId = 0;

  constructor(
    private readonly modules: Readonly<Record<string, string>>,
    private readonly onUnused: (source: Source) => void,
  ) {}

  /** Turns the name of a module into its script. */
  resolve(owner: string, script: Script | string): Script {
    if (typeof script !== 'string') return script;
    const [source, language] = [getField(this.modules, script), languageOf(script)];
    if (source !== undefined && language) return { language, source, name: script };
    const hint = suggest(script, Object.keys(this.modules)) || '; give { language, source } for a script in place';
    throw new Mistake(`${owner}: there is no script file ${describe(script)} among the modules${hint}`);
  }

  acquire({ language, source: text, name = `script.${language}` }: Script): SharedSource {
    const namesakes = this.known.get(text) ?? new Map<string, SharedSource>();
    const key = language + name;
    let source = namesakes.get(key);
    if (!source)
      this.known.set(text, namesakes.set(key, (source = { id: ++this.lastId, name, text, language, users: 0 })));
    source.users++;
    return source;
  }

  release(source: SharedSource): void {
    if (--source.users) return;
    const namesakes = this.known.get(source.text)!;
    namesakes.delete(source.language + source.name);
    if (!namesakes.size) this.known.delete(source.text);
    this.onUnused(source);
  }
}
