import { describe } from '../../shared/values/values.ts';

const DECIMAL = /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i;
const THOUSANDS = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;

/** Returns the number that a person typed, or else a sentence that tells them what is wrong. */
export function readNumber(typed: string): number | string {
  // Keyboards for Chinese and Japanese type wide digits, and phones a true minus sign.
  const text = typed.normalize('NFKC').trim().replace(/^[−–]/, '-');
  if (!text) return 'Type a number.';
  if (THOUSANDS.test(text)) return `${describe(text)} can be read in two ways. Type it without a comma.`;
  const number = DECIMAL.test(text) ? Number(text.replace(',', '.')) : NaN;
  return Number.isFinite(number) ? number + 0 : `${describe(typed.trim())} is not a number.`;
}
