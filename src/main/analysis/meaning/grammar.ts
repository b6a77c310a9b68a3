import type { ScriptSetting } from '../../../shared/script-setting.ts';
import type { Stop, Syntax } from '../syntax/diagnose.ts';
import type { Dialect, Outline } from './outline.ts';

/** All that the checker knows of one language. */
export interface Grammar<Tree = unknown> {
  readonly extension: RegExp;
  readonly syntax: Syntax;
  readonly dialect: Dialect;
  /** Throws a RangeError if the text is nested too deeply. */
  parse(source: string, setting: ScriptSetting): { tree: Tree; stop?: undefined } | { stop: Stop };
  outline(tree: Tree, source: string, setting: ScriptSetting): Outline;
  /** Whether an engine's message may be about a text that does not parse. */
  isSyntaxError(message: string): boolean;
}
