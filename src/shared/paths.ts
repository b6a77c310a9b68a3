/** Resolves `path` against the file `from`. Both use forward slashes; `..` may lead out of the root. */
export function resolvePath(from: string, path: string): string {
  if (/^([a-z][a-z\d+.-]*:|\/)/i.test(path)) return path;
  const parts = from.split('/').slice(0, -1);
  for (const part of path.split(/[\\/]/)) {
    if (part === '..' && parts.length && parts.at(-1) !== '..') parts.pop();
    else if (part && part !== '.') parts.push(part);
  }
  return parts.join('/');
}

/** Drops a byte order mark and unifies line ends, so that every parser counts lines alike. */
export function plainText(text: string): string {
  return text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
}
