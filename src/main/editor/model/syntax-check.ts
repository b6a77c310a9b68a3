import { scriptLanguageOf } from '../../../shared/actor-spec.ts';
import { type Fault, Stage } from '../../index.ts';

let checker: Stage | undefined;

/** Compiles a text on a stage that has no actors, so nothing runs. Resolves to its first error. */
export async function checkSyntax(file: string, text: string): Promise<Pick<Fault, 'line' | 'message'> | undefined> {
  const language = scriptLanguageOf(file);
  checker ??= new Stage({ lua: '5.4', modules: { 'script.lua': '', 'script.js': '', 'script.ts': '' } });
  try {
    if (language) await checker.reload(`script.${language}`, text);
    else
      await Stage.pack({ version: 1, components: [file], files: { [file]: text, [file.replace(/json$/, 'lua')]: '' } });
    return undefined;
  } catch (error) {
    return error as Fault;
  } finally {
    // This lets the worker forget the text.
    checker.advance(1 / 60).catch(() => {});
  }
}
