import { getField } from './values/values.ts';

/** English texts to their translations. A name in braces stands for a value. */
export type WordTable = Readonly<Record<string, string>>;

export function translate(
  table: WordTable,
  english: string,
  values: Readonly<Record<string, string | number>> = {},
): string {
  return (getField(table, english) ?? english).replace(/\{(\w+)\}/g, (whole, name: string) =>
    String(getField(values, name) ?? whole),
  );
}
