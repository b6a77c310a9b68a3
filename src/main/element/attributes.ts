import { suggest } from '../../shared/values/suggest.ts';
import type { Script, StageOptions } from '../index.ts';

const LANGUAGES = new Map<string, Script['language']>([
  ['text/lua', 'lua'],
  ['text/stagecue-js', 'js'],
  ['text/stagecue-ts', 'ts'],
]);

/** A list whose items are parted by commas or, if there is no comma, by spaces. */
export function listOf(element: HTMLElement, name: string): string[] | undefined {
  const text = element.getAttribute(name);
  return text
    ?.split(text.includes(',') ? ',' : /\s/)
    .map((item) => item.trim())
    .filter(Boolean);
}

/** The actors that `editable` names. Frameworks write a bare attribute as "true", or as its own name. */
export function editableNames(element: HTMLElement): string[] {
  return listOf(element, 'editable')?.filter((name) => name !== 'true' && name !== 'editable') ?? [];
}

function numberOf(element: HTMLElement, name: string): number | undefined {
  const text = element.getAttribute(name);
  if (text === null) return undefined;
  if (text.trim() && Number.isFinite(Number(text))) return Number(text);
  throw new TypeError(`the ${name} attribute must be a number, got "${text}"`);
}

export function speedOf(given: number | string): number {
  if (Number(given) > 0) return Number(given);
  throw new TypeError(`the speed must be a number above 0, got "${given}"`);
}

/** The stage's options: attributes go before the `options` property. */
export function optionsOf(element: HTMLElement, given: StageOptions): StageOptions {
  return {
    ...given,
    seed: numberOf(element, 'seed') ?? given.seed,
    lua: (element.getAttribute('lua') as StageOptions['lua']) ?? given.lua,
    workerUrl: element.getAttribute('worker-url') ?? given.workerUrl,
    limits: {
      ...given.limits,
      commands: numberOf(element, 'max-commands') ?? given.limits?.commands,
      descendants: numberOf(element, 'max-descendants') ?? given.limits?.descendants,
    },
  };
}

/** Takes off the page's indentation, and the blank lines that the tags leave. */
function dedent(text: string): string {
  const lines = text
    .replace(/^[ \t]*\n/, '')
    .trimEnd()
    .split('\n');
  const indent = Math.min(...lines.filter((line) => line.trim()).map((line) => /^[ \t]*/.exec(line)![0].length));
  return lines.map((line) => line.slice(indent)).join('\n');
}

/** A text that differs whenever the inline scripts do. */
export function inlineText(element: HTMLElement): string {
  return JSON.stringify(
    [...element.querySelectorAll('script')].map(({ type, dataset, text }) => [type, dataset.actor, text]),
  );
}

/** The scripts written inside the element, each with the name of its actor. */
export function inlineScripts(element: HTMLElement): [string, Script][] {
  return [...element.querySelectorAll('script')].map((tag, index) => {
    const language = LANGUAGES.get(tag.type.trim().toLowerCase());
    if (!language)
      throw new TypeError(
        `an inline script's type must be "text/lua", "text/stagecue-js" or "text/stagecue-ts", got "${tag.type}"${suggest(tag.type, LANGUAGES.keys())}`,
      );
    const name = tag.dataset.actor ?? (index ? `actor${index + 1}` : 'actor');
    return [name, { language, source: dedent(tag.text), name: `${name}.${language}` }];
  });
}
