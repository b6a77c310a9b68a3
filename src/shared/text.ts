/** Windows tools save text as UTF-16, or in a Western code page, as readily as in UTF-8. */
export function decodeText(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if (first === 0xff && second === 0xfe) return new TextDecoder('utf-16le').decode(bytes);
  if (first === 0xfe && second === 0xff) return new TextDecoder('utf-16be').decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    // In a stream, Node decodes this code page in full; otherwise it takes it for Latin-1.
    return new TextDecoder('windows-1252').decode(bytes, { stream: true });
  }
}
