import type { WordTable } from '../../shared/translate.ts';
import { suggest } from '../../shared/values/suggest.ts';
import { describe, isRecord } from '../../shared/values/values.ts';
import { readJson } from '../loader/read-json.ts';
import type { StageLoader } from '../loader/stage-loader.ts';
import { playerWords } from './words.ts';

const namesIn = (text: string): string[] => text.match(/\{\w+\}/g) ?? [];

/** Checks a table of translations, or reads one. Returns it with warnings of the entries that can have no effect. */
export async function readWords(given: string | WordTable, loader: StageLoader): Promise<[WordTable, string[]]> {
  const [document] = await readJson(given, 'words', loader);
  if (!isRecord(document.value)) throw document.error([], `must be a record of texts, got ${describe(document.value)}`);
  const warnings: string[] = [];
  for (const [english, text] of Object.entries(document.value)) {
    if (typeof text !== 'string') throw document.error([english], `must be text, got ${describe(text)}`);
    const stray = namesIn(text).find((name) => !namesIn(english).includes(name));
    if (!(playerWords as readonly string[]).includes(english))
      warnings.push(
        `${document.file}: warning: the player never says ${describe(english)}${suggest(english, playerWords)}`,
      );
    else if (stray) warnings.push(`${document.file}: warning: ${describe(english)} has no ${stray}`);
  }
  return [document.value as WordTable, warnings];
}
