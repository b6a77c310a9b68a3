import { resolvePath } from '../../shared/paths.ts';
import type { StageParts } from './stage-parts.ts';

export interface ReloadableFile {
  readonly name: string;
  readonly text: string;
  /** Where the scene fetched it from. */
  readonly url: URL | undefined;
}

/** Each script, module and declaration that a stage has. */
export function reloadableFiles({ lifecycle, options, provenance }: StageParts): ReloadableFile[] {
  const texts = new Map(provenance?.components.map((path) => [path, provenance.texts.get(path)!]));
  for (const { sources } of lifecycle.records.values())
    for (const { name, text } of sources) texts.set(resolvePath('', name), text);
  for (const [name, text] of Object.entries(options.modules)) texts.set(name, text);
  return Array.from(texts, ([name, text]) => ({ name, text, url: provenance?.urlOf(name) }));
}
