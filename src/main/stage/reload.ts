import { languageOf } from '../../shared/actor-spec.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import { resolvePath } from '../../shared/paths.ts';
import { Order } from '../../shared/protocol/messages.ts';
import { suggest } from '../../shared/values/suggest.ts';
import { componentsOf } from '../components/components.ts';
import type { Production } from './stage-parts.ts';
import type { Role } from '../actors/actor-record.ts';

/** The file, and every module that has loaded it, however indirectly. */
function dependents(file: string, importers: ReadonlyMap<string, ReadonlySet<string>>): Set<string> {
  const found = new Set([file]);
  for (const each of found) for (const importer of importers.get(each) ?? []) found.add(importer);
  return found;
}

async function reloadDeclaration(parts: Production, file: string, text: string): Promise<void> {
  const { redeclare } = await import('../scene/declarations.ts');
  const { name, language } = redeclare(parts, file, text);
  for (const role of parts.cast.roles.values())
    if (componentsOf(role).includes(name) && !role.halted) parts.components.start(role, parts.actions.now, language);
}

/** Compiles a file's new text, and only then starts again the scripts and components that use it. */
export async function reload(parts: Production, given: string, source: string): Promise<void> {
  const { cast, pool, options, actions } = parts;
  const file = resolvePath('', given);
  const language = languageOf(file);
  if (!language) return reloadDeclaration(parts, file, source);
  const isFile = (name: string): boolean => resolvePath('', name) === file;
  const runsIt = (role: Role): boolean => role.sources.some(({ name }) => isFile(name));
  const isModule = Object.hasOwn(options.modules, file);
  if (!isModule && ![...cast.roles.values()].some(runsIt)) {
    throw new Mistake(`reload: no script or module is called "${given}"${suggest(file, Object.keys(options.modules))}`);
  }
  await cast.compiled([{ language, source, name: file }], undefined, () => {
    const stale = dependents(file, cast.importers);
    if (isModule) options.modules[file] = source;
    for (const name of stale) {
      if (!Object.hasOwn(options.modules, name)) continue;
      for (const link of pool.links)
        link.orders.number(Order.module).number(0).value(name).value(options.modules[name]);
    }
    // A listener may spawn or remove actors while this goes through them.
    for (const role of Array.from(cast.roles.values())) {
      const users = role.uses.filter((use) => stale.has(use.file));
      if (role.slot < 0 || (!users.length && !runsIt(role))) continue;
      const scripts = role.scripts.map((script) => (isFile(script.name) ? { ...script, source } : script));
      // One that has failed gets another try, since mending it is what a reload is for. One that was stopped stays so.
      const { halted } = role;
      if (halted && role.state !== 'failed') cast.assign(role, scripts);
      else if (halted || runsIt(role) || users.some(({ byComponents }) => !byComponents))
        cast.restartWith(role, scripts, actions.now);
      if (!halted && users.some(({ byComponents }) => byComponents))
        parts.components.start(role, actions.now, language);
    }
  });
}
