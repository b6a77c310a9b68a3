// A call costs fengari a frame and new slots, which is more than the work of a sine or of reading
// `other.heading`. The patch 14-short-cuts lets a native answer its common case without them.
import type { TValue } from './fengari-census.ts';
import { type Native, Type } from './lua-api.ts';

/** Takes the number of arguments and the first two. Returns the result, which is a float, or nothing to have the native called. */
type ShortCut = (count: number, first: TValue, second: TValue) => number | undefined;

/** The high bits of a tag tell integers from floats, and short strings from long. */
const is = ({ type }: TValue, wanted: number): boolean => (type & 15) === wanted;

const withShortCut = (native: Native, shortCut: ShortCut): Native => Object.assign(native, { shortCut });

export const ofNumber = (native: Native, result: (x: number) => number): Native =>
  withShortCut(native, (count, x) => (count === 1 && is(x, Type.number) ? result(x.value as number) : undefined));

/** A string of fengari's. */
interface Text {
  readonly realstring: Uint8Array;
  /** Our own cache of its place among the names. */
  nameIndex?: number;
}

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** One VM has one such native, since the strings remember their index. */
export const ofHandleAndName = (
  native: Native,
  names: readonly string[],
  result: (handle: number, index: number) => number | undefined,
): Native =>
  withShortCut(native, (_, handle, name) => {
    if (!is(name, Type.string)) return undefined;
    const text = name.value as Text;
    text.nameIndex ??= names.indexOf(decoder.decode(text.realstring.subarray(0, 32)));
    return text.nameIndex < 0 ? undefined : result(handle.value as number, text.nameIndex);
  });
