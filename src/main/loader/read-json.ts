import { JsonDocument } from '../scene/files/json-document.ts';
import { readText, toUrl } from '../scene/files/scene-files.ts';
import { Mistake, SourceError } from '../../shared/values/mistake.ts';
import type { StageLoader } from './stage-loader.ts';

/** Reads a JSON file through a loader's copies, and returns it with the URL that its paths start from. A value that is given in its place is called `name`. */
export async function readJson(
  source: string | URL | object,
  name: string,
  { kept }: StageLoader,
): Promise<[JsonDocument, URL?]> {
  if (typeof source !== 'string' && !(source instanceof URL)) return [JsonDocument.of(name, source)];
  const file = String(source).startsWith('data:') ? name : String(source);
  try {
    const url = toUrl(source);
    return [JsonDocument.parse(file, await readText(url, file, kept)), url.protocol === 'data:' ? undefined : url];
  } catch (error) {
    throw error instanceof Mistake ? new SourceError({ file, line: 1, message: error.message }) : error;
  }
}
