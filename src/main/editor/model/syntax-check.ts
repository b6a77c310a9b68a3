import { scriptLanguageOf } from '../../../shared/actor-spec.ts';
import { Debugger } from '../../debug/index.ts';
import { type Fault, Stage, type StageOptions } from '../../index.ts';

export interface Syntax {
  /** The first. */
  readonly error?: Pick<Fault, 'line' | 'message'>;
  /** For a script that compiles, the lines at which a breakpoint can stop. */
  readonly stops?: readonly number[];
}

/** By their version of Lua. */
const checkers = new Map<string, [Stage, Debugger]>();

/** Compiles a script, or reads a component's declaration, on a stage that has no actors, so nothing runs. */
export async function checkSyntax(file: string, source: string, lua: StageOptions['lua'] = '5.3'): Promise<Syntax> {
  const language = scriptLanguageOf(file);
  if (!checkers.has(lua)) {
    const stage = new Stage({ lua, debug: true });
    checkers.set(lua, [stage, new Debugger(stage)]);
  }
  const [stage, debug] = checkers.get(lua)!;
  try {
    if (language) return { stops: await debug.stopsIn({ language, source }) };
    await Stage.pack({ version: 1, components: [file], files: { [file]: source, [file.replace(/json$/, 'lua')]: '' } });
    return {};
  } catch (error) {
    const { line = 0, message } = error as Partial<Fault> & Error;
    return { error: { line, message } };
  } finally {
    // This lets the worker forget the text.
    stage.advance(1 / 60).catch(() => {});
  }
}
