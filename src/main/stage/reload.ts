import { languageOf, type Script, scriptLanguageOf } from '../../shared/actor-spec.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import { resolvePath } from '../../shared/paths.ts';
import { Order } from '../../shared/protocol/messages.ts';
import { suggest } from '../../shared/values/suggest.ts';
import type { StageParts } from './stage-parts.ts';
import type { ActorRecord } from '../actors/actor-record.ts';

/** The files, and every module that has loaded one, however indirectly. */
function dependents(files: Iterable<string>, importers: ReadonlyMap<string, ReadonlySet<string>>): Set<string> {
  const found = new Set(files);
  for (const each of found) for (const importer of importers.get(each) ?? []) found.add(importer);
  return found;
}

async function reloadDeclaration(
  { provenance, world, components }: StageParts,
  file: string,
  text: string,
): Promise<void> {
  const { parseDeclaration } = await import('../scene/declarations.ts');
  const old = provenance?.components.includes(file) && world.declarations.get(file.replace(/^.*\/|\.json$/gi, ''));
  if (!provenance || !old) throw new Mistake(`reload: no script, module or declaration is called "${file}"`);
  const declaration = parseDeclaration(file, text, old.file!);
  provenance.texts.set(file, text);
  components.redeclare(declaration);
}

const scriptOf = (name: string, source: string): Required<Script> => ({
  language: scriptLanguageOf(name)!,
  source,
  name,
});

/** Rejects if the new texts would break the imports of a script or module that uses them, and that is sound now. */
async function checkUsers(
  { lifecycle, options }: StageParts,
  changed: Map<string, string>,
  drafts: object,
): Promise<void> {
  const stale = dependents(changed.keys(), lifecycle.importers);
  const records = [...lifecycle.records.values()].filter(({ uses }) => uses.some(({ file }) => stale.has(file)));
  const users = [
    ...[...new Set(records.flatMap(({ sources }) => sources))].map(({ name, text, language, typed }) => ({
      name,
      source: text,
      language: typed ? ('ts' as const) : language,
    })),
    ...Object.entries(options.modules).flatMap(([name, text]) => (stale.has(name) ? scriptOf(name, text) : [])),
  ];
  for (const user of users.filter(({ name }) => !changed.has(resolvePath('', name)))) {
    const failure = (texts: object): Promise<unknown> =>
      lifecycle.compiled([user], undefined, () => {}, texts).catch((error: unknown) => error);
    const problem = await failure(drafts);
    if (problem && !(await failure({}))) throw problem;
  }
}

function restartUsers(parts: StageParts, changed: Map<string, string>, drafts: Record<string, string>): void {
  const { lifecycle, pool, options, actions } = parts;
  const textFor = (name: string): string | undefined => changed.get(resolvePath('', name));
  const stale = dependents(changed.keys(), lifecycle.importers);
  Object.assign(options.modules, drafts);
  for (const name of stale) {
    if (!Object.hasOwn(options.modules, name)) continue;
    for (const connection of pool.connections) connection.orders.write(Order.module, name, options.modules[name]);
  }
  // A listener may spawn or remove actors while this goes through them.
  for (const record of Array.from(lifecycle.records.values())) {
    const users = record.uses.filter((use) => stale.has(use.file));
    const runsOne = record.sources.some(({ name }) => textFor(name) !== undefined);
    if (record.removed || (!users.length && !runsOne)) continue;
    const scripts = record.scripts.map((script) => ({ ...script, source: textFor(script.name) ?? script.source }));
    // One that has failed gets another try, since mending it is what a reload is for. One that was stopped stays so.
    const { halted } = record;
    if (halted && record.state.progress !== 'failed') lifecycle.assign(record, scripts);
    else if (halted || runsOne || users.some(({ byComponents }) => !byComponents))
      lifecycle.restartWith(record, scripts, actions.now);
    const languages = new Set(users.flatMap(({ file, byComponents }) => (byComponents && languageOf(file)) || []));
    if (!halted) for (const language of languages) parts.components.start(record, actions.now, language);
  }
}

/** Checks the files' new texts and all that they import, and only then starts again what uses them. */
export async function reload(parts: StageParts, texts: Readonly<Record<string, string>>): Promise<void> {
  const { lifecycle, options } = parts;
  const files = Object.entries(texts).map(([name, text]) => [resolvePath('', name), text] as const);
  const changed = new Map(files.filter(([file]) => languageOf(file)));
  const drafts = Object.fromEntries([...changed].filter(([file]) => Object.hasOwn(options.modules, file)));
  for (const file of changed.keys()) {
    const runsIt = (record: ActorRecord): boolean => record.sources.some(({ name }) => resolvePath('', name) === file);
    if (!Object.hasOwn(drafts, file) && ![...lifecycle.records.values()].some(runsIt))
      throw new Mistake(
        `reload: no script or module is called "${file}"${suggest(file, Object.keys(options.modules))}`,
      );
  }
  const scripts = Array.from(changed, ([file, text]) => scriptOf(file, text));
  await checkUsers(parts, changed, drafts);
  await lifecycle.compiled(scripts, undefined, () => restartUsers(parts, changed, drafts), drafts);
  for (const [file, text] of files) if (!changed.has(file)) await reloadDeclaration(parts, file, text);
}
