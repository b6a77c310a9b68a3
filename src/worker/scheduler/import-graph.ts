import type { Source } from '../../shared/protocol/messages.ts';
import { messageOf, Mistake, type Problem, SourceError } from '../../shared/values/mistake.ts';
import type { Links } from '../../shared/links.ts';

/** Finds and compiles a module. Throws a Mistake if there is none, or a SourceError. */
type Load = (name: string, from: string) => { readonly file: string; readonly links: Links };

/** Finds, without running anything, why a script could not load all that it imports, however indirectly. */
export function brokenImport({ name }: Source, links: Links, load: Load): Problem | undefined {
  const files = new Map([[name, links]]);
  const exportsOf = (file: string, own: Links, seen: Set<string>): string[] => [
    ...own.exports,
    ...own.imports.flatMap((link) => {
      const from = link.passesOn && load(link.name, file);
      if (!from || seen.has(from.file)) return [];
      return exportsOf(from.file, from.links, seen.add(from.file)).filter((each) => each !== 'default');
    }),
  ];
  const wants: [Problem, string, ReturnType<Load>, readonly string[]][] = [];
  for (const [file, { imports }] of files) {
    for (const { name: wanted, line, names } of imports) {
      try {
        const module = load(wanted, file);
        if (!files.has(module.file)) files.set(module.file, module.links);
        if (names.length) wants.push([{ file, line, message: '' }, wanted, module, names]);
      } catch (error) {
        if (error instanceof SourceError) return { file: error.file, line: error.line, message: error.message };
        if (error instanceof Mistake) return { file, line, message: messageOf(error) };
        throw error;
      }
    }
  }
  for (const [place, wanted, module, names] of wants) {
    const has = exportsOf(module.file, module.links, new Set([module.file]));
    const missing = names.find((each) => !has.includes(each));
    if (missing)
      return {
        ...place,
        message: `module '${wanted}' has no export "${missing}" (it has ${has.join(', ') || 'none'})`,
      };
  }
  return undefined;
}
