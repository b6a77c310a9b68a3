import { isTypeScript, type Language } from '../../shared/actor-spec.ts';
import { Mistake, type Problem, SourceError } from '../../shared/values/mistake.ts';
import { plainText, resolvePath } from '../../shared/paths.ts';
import type { Source } from '../../shared/protocol/messages.ts';
import type { Settings } from '../../shared/protocol/worker-api.ts';
import { suggest } from '../../shared/values/suggest.ts';
import type { Engine, Module, Program } from '../engines/engine.ts';
import type { Heartbeat } from './heartbeat.ts';
import { TypeScript } from './typescript.ts';
import { brokenImport } from './import-graph.ts';

/** The scripts and modules that a worker knows. Each is compiled once, when first needed. */
export class Library {
  readonly typeScript = new TypeScript();
  private readonly sources = new Map<number, Source>();
  private readonly modules: Map<string, Source>;
  private readonly programs = new Map<Source, Program | SourceError>();
  private lastVersion = 0;

  constructor(
    private readonly engine: Engine,
    private readonly language: Language,
    private readonly settings: Settings,
    builtInModules: Readonly<Record<string, string>>,
    private readonly heartbeat: Heartbeat,
  ) {
    const files = Object.entries({ ...builtInModules, ...settings.modules });
    this.modules = new Map(files.map(([name, text]) => [name, { id: 0, name, text, typed: isTypeScript(name) }]));
  }

  add(source: Source): void {
    if (!this.sources.has(source.id)) this.sources.set(source.id, source);
  }

  forget(id: number): void {
    this.release(this.sources.get(id)!);
    this.sources.delete(id);
  }

  source(id: number): Source {
    return this.sources.get(id)!;
  }

  moduleSource(file: string): Source | undefined {
    return this.modules.get(file);
  }

  /** The text of a file, for a process that was started with these sources. */
  textOf(sources: readonly number[], file: string): string | undefined {
    const own = sources.map((id) => this.sources.get(id)).find((source) => source?.name === file);
    return (own ?? this.modules.get(file))?.text;
  }

  script(id: number): Program | SourceError {
    return this.compile(this.sources.get(id)!);
  }

  /** Why a source does not compile or, if the stage had `modules`, could not load what it imports. */
  problemOf(id: number, modules?: Readonly<Record<string, string>>): Problem | undefined {
    const program = this.script(id);
    if (program instanceof SourceError) return { file: program.file, line: program.line, message: program.message };
    // Lua modules can supply each other with no file.
    if (!modules || Object.values(modules).some((text) => /\bpackage\.(preload|loaded)\S*\s*=[^=]/.test(text)))
      return undefined;
    const drafts = Object.entries(modules)
      .filter(([name, text]) => this.modules.get(name)?.text !== text)
      .map(([name, text]): [string, Source] => [name, { id: 0, name, text, typed: isTypeScript(name) }]);
    const all = new Map([...this.modules, ...drafts]);
    const problem = brokenImport(this.sources.get(id)!, program.links(), (name, from) => {
      const source = this.find(name, from, all);
      const found = this.compile(source);
      if (found instanceof SourceError) throw found;
      return { file: source.name, links: found.links() };
    });
    for (const [, draft] of drafts) this.release(draft);
    return problem;
  }

  replaceModule(name: string, text: string): void {
    const old = this.modules.get(name);
    if (old) this.release(old);
    this.modules.set(name, { id: ++this.lastVersion, name, text, typed: isTypeScript(name) });
  }

  /** `onFound` hears of the file even if it does not compile. */
  module(name: string, from: string, onFound: (file: string) => void): Module {
    const source = this.find(name, from);
    onFound(source.name);
    return this.moduleOf(source);
  }

  /** Throws a SourceError if it does not compile. */
  moduleOf(source: Source): Module {
    const program = this.compile(source);
    if (program instanceof SourceError) throw program;
    return { file: source.name, key: `${source.id} ${source.name}`, program };
  }

  private release(source: Source): void {
    const program = this.programs.get(source);
    if (!(program instanceof SourceError)) program?.release();
    this.programs.delete(source);
  }

  /** Tries the name as given, then beside the file that asks, then inside any folder. */
  private find(name: string, from: string, modules = this.modules): Source {
    const isLua = this.language === 'lua';
    const dotted = name.replaceAll('.', '/');
    const forms = isLua
      ? [`${name}.lua`, `${dotted}.lua`, `${dotted}/init.lua`, name]
      : [name, `${name}.js`, `${name}/index.js`, `${name}.ts`, `${name}/index.ts`, name.replace(/js$/, 'ts')];
    const files = [...modules.keys()].filter((file) => file.endsWith('.lua') === isLua);
    const bases = name.startsWith('.') ? [from, ''] : ['', from];
    const exact = bases.flatMap((base) => forms.map((form) => resolvePath(base, form)));
    const file =
      exact.find((path) => files.includes(path)) ??
      files.find((path) => !path.startsWith('stagecue/') && forms.some((form) => path.endsWith(`/${form}`)));
    if (file !== undefined) return modules.get(file)!;
    const names = files.flatMap((path) => [
      path,
      `./${path}`,
      path.replace(/\.\w+$/, ''),
      path.replace(/^.*\/|\.\w+$/g, ''),
    ]);
    throw new Mistake(`module '${name}' not found${suggest(name, names)}`);
  }

  private compile(source: Source): Program | SourceError {
    let program = this.programs.get(source);
    if (program) return program;
    const most = this.settings.limits.sourceSize;
    try {
      if (source.text.length > most) {
        const message = `the script has ${source.text.length} characters, and may have ${most} (limits.sourceSize)`;
        throw new SourceError({ file: source.name, line: 1, message });
      }
      this.heartbeat.compiling(source.text.length);
      const text = plainText(source.text).replace(/^#!.*/, '');
      program = this.engine.compile(source.name, source.typed ? this.typeScript.strip(source.name, text) : text);
    } catch (error) {
      if (!(error instanceof SourceError)) throw error;
      program = error;
    }
    this.programs.set(source, program);
    return program;
  }
}
