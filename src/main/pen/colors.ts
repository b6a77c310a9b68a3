import names from 'color-name';
import { colord } from 'colord';
import { Mistake } from '../../shared/values/mistake.ts';
import { suggest } from '../../shared/values/suggest.ts';
import { describe } from '../../shared/values/values.ts';

/** It shows on a light page and on a dark one. */
export const defaultColor = '#2f7de1';

export const isColor = (text: string): boolean => Object.hasOwn(names, text.toLowerCase()) || colord(text).isValid();

export function checkColor(owner: string, text: string): string {
  if (isColor(text)) return text;
  const near = suggest(text, Object.keys(names));
  throw new Mistake(
    `${owner}: color must be a colour such as "red", "#ff8800" or "hsl(120, 80%, 40%)", got ${describe(text)}${near}`,
  );
}
