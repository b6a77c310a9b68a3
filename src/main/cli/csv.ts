import { stringify } from 'csv-stringify/sync';
import { printable } from '../../shared/printable.ts';

type Cell = string | number | boolean | undefined;

/** A spreadsheet takes such a text for a formula, even after spaces. */
const FORMULA = /^(\s*[=+\-@＝＋－＠]|\t)/;

const asText = (text: string): string => (FORMULA.test(text) ? `'${text}` : text);

/**
 * One row of CSV, with its line end. Numbers stay numbers. Text stays text: it cannot steer a terminal,
 * and what would be a formula gets an apostrophe first. A semicolon or tab is quoted, since some spreadsheets split there.
 */
export function csvRow(cells: readonly Cell[]): string {
  return stringify([cells], {
    quoted_match: /[;\t]/,
    cast: { boolean: String, string: (text) => asText(printable(text)) },
  });
}
