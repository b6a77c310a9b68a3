import { scriptLanguageOf } from '../../../shared/actor-spec.ts';
import { type Fault, Stage, type StageOptions } from '../../index.ts';

/** By their version of Lua. */
const checkers = new Map<string, Stage>();

/** Compiles a text on a stage that has no actors, so nothing runs. Resolves to its first error. */
export async function checkSyntax(
  file: string,
  text: string,
  lua: StageOptions['lua'] = '5.3',
): Promise<Pick<Fault, 'line' | 'message'> | undefined> {
  const language = scriptLanguageOf(file);
  if (!checkers.has(lua))
    checkers.set(lua, new Stage({ lua, modules: { 'script.lua': '', 'script.js': '', 'script.ts': '' } }));
  const checker = checkers.get(lua)!;
  try {
    if (language) await checker.reload(`script.${language}`, text);
    else
      await Stage.pack({ version: 1, components: [file], files: { [file]: text, [file.replace(/json$/, 'lua')]: '' } });
    return undefined;
  } catch (error) {
    // This stage has none of the project's modules.
    return /^module '.*' (not found|has no export)/.test((error as Fault).message) ? undefined : (error as Fault);
  } finally {
    // This lets the worker forget the text.
    checker.advance(1 / 60).catch(() => {});
  }
}
