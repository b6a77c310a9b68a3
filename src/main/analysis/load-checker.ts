import type { Language } from '../../shared/actor-spec.ts';
import type { Checker } from './checker.ts';

/** Downloads the checker, with the parser of one language only. */
export async function loadChecker(language: Language): Promise<Checker> {
  const [{ grammar }, checking] = await Promise.all([
    language === 'lua' ? import('./lua/lua-grammar.ts') : import('./js/js-grammar.ts'),
    import('./checker.ts'),
  ]);
  return new checking.Checker(grammar);
}
