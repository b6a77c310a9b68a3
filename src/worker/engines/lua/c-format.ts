// fengari formats with sprintf-js, which differs from C in %g, %e, %x, precision and rounding.
// The build puts this in its place.

/** The exact decimal digits of a number, and how many of them lie before the point. */
function exactDigits(value: number): [string, number] {
  let [scaled, halvings] = [value, 0];
  for (; !Number.isInteger(scaled); halvings++) scaled *= 2;
  const digits = (BigInt(scaled) * 5n ** BigInt(halvings)).toString();
  return [digits, digits.length - halvings];
}

/** The first `count` digits as a whole number, with ties rounded to even as C does. */
function roundDigits(digits: string, count: number): string {
  if (count < 0) return '0';
  const kept = BigInt(digits.slice(0, count).padEnd(count, '0') || '0');
  const rest = digits.slice(count).replace(/0+$/, '');
  return String(rest > '5' || (rest === '5' && kept % 2n) ? kept + 1n : kept);
}

function fixed(value: number, precision: number): string {
  const [digits, point] = exactDigits(value);
  const text = roundDigits(digits, point + precision).padStart(precision + 1, '0');
  return precision ? `${text.slice(0, -precision)}.${text.slice(-precision)}` : text;
}

function scientific(value: number, precision: number): string {
  const [digits, point] = exactDigits(value);
  const text = roundDigits(digits, precision + 1).padEnd(precision + 1, '0');
  const exponent = point - 1 + (text.length > precision + 1 ? 1 : 0);
  const fraction = precision ? `.${text.slice(1, precision + 1)}` : '';
  return `${text[0]}${fraction}e${exponent < 0 ? '-' : '+'}${String(Math.abs(exponent)).padStart(2, '0')}`;
}

function general(value: number, precision: number, keepZeros: boolean): string {
  let text = scientific(value, precision - 1);
  const exponent = Number(text.split('e')[1]);
  if (exponent >= -4 && exponent < precision) text = fixed(value, precision - 1 - exponent);
  return keepZeros || !text.includes('.') ? text : text.replace(/\.?0*(e|$)/, '$1');
}

function formatInteger(value: number, kind: string, flags: string, precision: number | undefined): [string, string] {
  const signed = kind === 'd' || kind === 'i';
  const size = signed ? Math.abs(value) : value >>> 0;
  const digits = precision === 0 && !size ? '' : size.toString(kind === 'o' ? 8 : kind === 'x' ? 16 : 10);
  const base = flags.includes('#') && size ? ({ o: '0', x: '0x' }[kind] ?? '') : '';
  return [signed ? signOf(value < 0, flags) : base, digits.padStart(precision ?? 0, '0')];
}

function formatFloat(value: number, kind: string, flags: string, precision = 6): [string, string] {
  const size = Math.abs(value);
  const sign = signOf(value < 0 || Object.is(value, -0), flags);
  if (!Number.isFinite(value)) return [sign, Number.isNaN(value) ? 'nan' : 'inf'];
  if (kind === 'g') return [sign, general(size, precision || 1, flags.includes('#'))];
  return [sign, kind === 'f' ? fixed(size, precision) : scientific(size, precision)];
}

function signOf(negative: boolean, flags: string): string {
  return negative ? '-' : flags.includes('+') ? '+' : flags.includes(' ') ? ' ' : '';
}

/** Formats one value by one C conversion, such as `%-8.3f`, which may have text around it. */
export function sprintf(format: string, value: number | string): string {
  const [conversion, flags, width, point, letter] = /%([-+ #0]*)(\d*)(\.\d*)?(\w)/.exec(format)!;
  const precision = point === undefined ? undefined : Number(point.slice(1));
  const kind = letter.toLowerCase();
  const isFloat = 'efg'.includes(kind);
  const [prefix, body] =
    typeof value === 'string'
      ? ['', value.slice(0, precision)]
      : (isFloat ? formatFloat : formatInteger)(value, kind, flags, precision);
  const zeros = flags.includes('0') && Number.isFinite(value) && (isFloat || precision === undefined);
  const text = flags.includes('-')
    ? (prefix + body).padEnd(Number(width))
    : (prefix + body.padStart(zeros ? Number(width) - prefix.length : 0, '0')).padStart(Number(width));
  return format.replace(conversion, () => (letter === kind ? text : text.toUpperCase()));
}

/** `%s` and `%c` count bytes, which need not be UTF-8. A width or precision is at most 99. */
export function formatBytes(form: readonly number[], bytes: Uint8Array): Uint8Array {
  const text = sprintf(String.fromCharCode(...form), String.fromCharCode(...bytes.subarray(0, 99)));
  return Uint8Array.from(text, (byte) => byte.charCodeAt(0));
}

/** How Lua writes a float: `%.14g`. */
export function floatText(value: number): string {
  const size = Math.abs(value);
  return size >= 1e-4 && size < 1e12 ? String(Number(value.toPrecision(14))) : sprintf('%.14g', value);
}
