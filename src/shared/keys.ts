const aliases = new Map([[' ', 'space']]);

/** What a keyboard knows of a key besides its name. */
export interface KeyDetails {
  /** Its place on the keyboard, as `KeyboardEvent.code` gives it. Steering goes by this. */
  code?: string;
  /** The character that it typed, if any. */
  char?: string;
  /** Whether it is repeating because it is held. */
  repeat?: boolean;
}

/** One spelling per key: lower case, with `space`, `left`, `up`, `right` and `down`. */
export function keyName(key: string): string {
  return aliases.get(key) ?? key.toLowerCase().replace(/^arrow/, '');
}

/**
 * The name of a key's place, such as `keyw` for the one that types "w", "z" or "ц", as the layout has
 * it. A letter without a code is taken to be where QWERTY has it.
 */
export function placeName(key: string, code?: string): string {
  return keyName(code || (/^[a-z]$/i.test(key) ? `Key${key}` : key));
}
