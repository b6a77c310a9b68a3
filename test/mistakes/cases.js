import { readFileSync } from 'node:fs';

/** Reads one of this folder's files, in the format that its README describes. */
export function readCases(name) {
  const text = readFileSync(new URL(`${name}.txt`, import.meta.url), 'utf8');
  return text
    .split(/^=== /m)
    .slice(1)
    .map((block) => {
      const [title, ...lines] = block.trimEnd().split('\n');
      const source = lines
        .filter((line) => !line.startsWith('--> '))
        .join('\n')
        .replace(/\\u([\da-f]{4})/g, (_, code) => String.fromCharCode(parseInt(code, 16)));
      const expected = [...block.matchAll(/^--> ([\w-]+) (\d+): (.*)$/gm)].map(([, kind, line, words]) => ({
        kind,
        line: Number(line),
        words,
      }));
      return { title, source, expected };
    });
}
