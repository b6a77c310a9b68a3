/** Red, green, blue and alpha, each from 0 to 255. */
export type Color = readonly number[];

/** Takes `#RRGGBB` or `#AARRGGBB`, with or without its `#`, or the Lua form's list of red, green, blue and alpha. */
export function readColor(value: unknown): Color | undefined {
  if (Array.isArray(value)) {
    const fits = [3, 4].includes(value.length) && value.every((part) => Number.isInteger(part) && part >> 8 === 0);
    return fits ? [...(value as number[]), 255].slice(0, 4) : undefined;
  }
  const digits = typeof value === 'string' ? /^#?([\da-f]{3}|[\da-f]{6}|[\da-f]{8})$/i.exec(value)?.[1] : undefined;
  if (!digits) return undefined;
  const whole = (digits.length === 3 ? digits.replace(/./g, '$&$&') : digits).padStart(8, 'f');
  return [2, 4, 6, 0].map((start) => parseInt(whole.slice(start, start + 2), 16));
}

export function cssOf(color: Color | undefined): string | undefined {
  const parts = color?.slice(0, color[3] === 255 ? 3 : 4);
  return parts && `#${parts.map((part) => part.toString(16).padStart(2, '0')).join('')}`;
}

export function multiply(a: Color | undefined, b: Color | undefined): Color | undefined {
  return a && b ? a.map((part, index) => Math.round((part * b[index]) / 255)) : (a ?? b);
}
