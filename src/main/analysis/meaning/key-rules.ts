import { keyName } from '../../../shared/keys.ts';
import type { Finding } from '../../../shared/script-setting.ts';
import { suggest } from '../../../shared/values/suggest.ts';
import type { Use } from './outline.ts';
import type { Scope } from './scope.ts';

const KEYS =
  'left right up down space enter escape shift control alt backspace delete insert home end pageup pagedown'.split(' ');
/** What other tools call them. */
const OTHER_NAMES = new Map([
  ['esc', 'escape'],
  ['return', 'enter'],
  ['spacebar', 'space'],
  ['ctrl', 'control'],
  ['del', 'delete'],
]);

/** `isDown("rihgt")`. A host may send keys of its own, so only a name that is nearly a keyboard's is reported. */
export function misspeltKey({ variable, args, line }: Use, scope: Scope): Finding | undefined {
  const given = args?.[0];
  if (given?.kind !== 'literal' || typeof given.value !== 'string' || scope.command(variable)?.name !== 'isDown')
    return undefined;
  const name = keyName(given.value);
  if (KEYS.includes(name)) return undefined;
  const bare = name.replace(/arrow|key|[-_ ]/g, '');
  const meant = KEYS.includes(bare) ? bare : OTHER_NAMES.get(bare);
  // Many words are one letter from "end" or "alt".
  const hint = meant ? ` (did you mean "${meant}"?)` : bare.length > 3 && suggest(bare, KEYS);
  if (!hint) return undefined;
  return { kind: 'argument', line, message: `isDown: no key on a keyboard is named "${given.value}"${hint}` };
}
