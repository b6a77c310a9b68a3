// A scene's files in Node. A page never downloads this.
import { languageOf } from '../../../shared/actor-spec.ts';
import { resolvePath } from '../../../shared/paths.ts';
import { messageOf, Mistake } from '../../../shared/values/mistake.ts';
import { suggest } from '../../../shared/values/suggest.ts';
import { nodeModule } from '../../platform/runtime.ts';

export async function readDisk(url: URL, shown: string): Promise<Uint8Array> {
  const fs = nodeModule!('node:fs/promises');
  try {
    return await fs.readFile(url);
  } catch (error) {
    const { code } = error as { code?: string };
    const siblings = code === 'ENOENT' ? await fs.readdir(new URL('.', url)).catch(() => []) : [];
    const cause = code === 'ENOENT' ? 'there is no such file' : code === 'EISDIR' ? 'it is a folder' : messageOf(error);
    throw new Mistake(`cannot read "${shown}": ${cause}${suggest(shown.replace(/^.*[\\/]/, ''), siblings)}`);
  }
}

/** The scripts in a folder and below it, each after `prefix`, or nothing if there is no such folder. */
export async function listDisk(url: URL, prefix: string): Promise<string[] | undefined> {
  const names = await nodeModule!('node:fs/promises')
    .readdir(url, { recursive: true })
    .catch(() => undefined);
  return names
    ?.map((name) => resolvePath(prefix, name))
    .filter((path) => languageOf(path) && !/(^|\/)(node_modules|\.[^/.][^/]*)(\/|$)/.test(path.slice(prefix.length)));
}
