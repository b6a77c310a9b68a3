import { languageOf } from '../../shared/actor-spec.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import { resolvePath } from '../../shared/paths.ts';
import { Order } from '../../shared/protocol/messages.ts';
import { suggest } from '../../shared/values/suggest.ts';
import type { StageParts } from './stage-parts.ts';
import type { ActorRecord } from '../actors/actor-record.ts';

/** The file, and every module that has loaded it, however indirectly. */
function dependents(file: string, importers: ReadonlyMap<string, ReadonlySet<string>>): Set<string> {
  const found = new Set([file]);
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

/** Compiles a file's new text, and only then starts again the scripts and components that use it. */
export async function reload(parts: StageParts, given: string, source: string): Promise<void> {
  const { lifecycle, pool, options, actions } = parts;
  const file = resolvePath('', given);
  const language = languageOf(file);
  if (!language) return reloadDeclaration(parts, file, source);
  const isFile = (name: string): boolean => resolvePath('', name) === file;
  const runsIt = (record: ActorRecord): boolean => record.sources.some(({ name }) => isFile(name));
  const isModule = Object.hasOwn(options.modules, file);
  if (!isModule && ![...lifecycle.records.values()].some(runsIt)) {
    throw new Mistake(`reload: no script or module is called "${given}"${suggest(file, Object.keys(options.modules))}`);
  }
  await lifecycle.compiled([{ language, source, name: file }], undefined, () => {
    const stale = dependents(file, lifecycle.importers);
    if (isModule) options.modules[file] = source;
    for (const name of stale) {
      if (!Object.hasOwn(options.modules, name)) continue;
      for (const connection of pool.connections) connection.orders.write(Order.module, name, options.modules[name]);
    }
    // A listener may spawn or remove actors while this goes through them.
    for (const record of Array.from(lifecycle.records.values())) {
      const users = record.uses.filter((use) => stale.has(use.file));
      if (record.removed || (!users.length && !runsIt(record))) continue;
      const scripts = record.scripts.map((script) => (isFile(script.name) ? { ...script, source } : script));
      // One that has failed gets another try, since mending it is what a reload is for. One that was stopped stays so.
      const { halted } = record;
      if (halted && record.state.progress !== 'failed') lifecycle.assign(record, scripts);
      else if (halted || runsIt(record) || users.some(({ byComponents }) => !byComponents))
        lifecycle.restartWith(record, scripts, actions.now);
      if (!halted && users.some(({ byComponents }) => byComponents))
        parts.components.start(record, actions.now, language);
    }
  });
}
