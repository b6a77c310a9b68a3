import type { Language } from '../../shared/actor-spec.ts';
import type { Checker } from './checker.ts';

/** Downloads the checker, with the parser of one language only. */
export async function loadChecker(language: Language): Promise<Checker> {
  const { grammar } = await (language === 'lua' ? import('./lua/lua-grammar.ts') : import('./js/js-grammar.ts'));
  return new (await import('./checker.ts')).Checker(grammar);
}
