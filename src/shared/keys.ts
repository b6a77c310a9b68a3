const aliases = new Map([[' ', 'space']]);

/** One spelling per key: lower case, with `space`, `left`, `up`, `right` and `down`. */
export function keyName(key: string): string {
  return aliases.get(key) ?? key.toLowerCase().replace(/^arrow/, '');
}
