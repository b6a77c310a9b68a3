import type { Language } from '../../shared/actor-spec.ts';
import { plainText } from '../../shared/paths.ts';

/** Comments, as group 1, and the strings in which one could seem to begin. What is left open runs to the end. */
const TOKENS: Record<Language, RegExp> = {
  lua: /(--\[(=*)\[[^]*?(?:\]\2\]|$)|--.*)|\[(=*)\[[^]*?(?:\]\3\]|$)|"(?:\\[^]|[^"\\\n])*"?|'(?:\\[^]|[^'\\\n])*'?/g,
  js: /(\/\*[^]*?(?:\*\/|$)|\/\/.*)|\\[^]|`(?:\\[^]|[^`\\])*`?|"(?:\\[^]|[^"\\\n])*"?|'(?:\\[^]|[^'\\\n])*'?/g,
};

/** The lines of a script that hold code, without their comments. */
export function codeLines(language: Language, source: string): string[] {
  return plainText(source)
    .replace(TOKENS[language], (token, comment?: string) => (comment ? ` ${token.replace(/[^\n]/g, '')}` : token))
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
}
