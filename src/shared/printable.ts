/** Spells out control characters, so that a script's text cannot steer a terminal. Tabs and line feeds stay. */
export function printable(text: string): string {
  return text.replace(
    /(?![\t\n])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
