import { Mistake } from '../../../shared/values/mistake.ts';
import { plainText } from '../../../shared/paths.ts';
import { printable } from '../../../shared/printable.ts';
import { isRecord } from '../../../shared/values/values.ts';
import { JsonDocument } from '../json-document.ts';
import type { SceneFiles } from '../scene-files.ts';
import { readLua } from './read-lua.ts';
import { readXml } from './read-xml.ts';

/** Reads a map's files, in whichever of Tiled's three forms each is. */
export class TiledFiles {
  private readonly linked = new Map<string, Promise<unknown>>();

  constructor(
    private readonly files: SceneFiles,
    readonly map: string,
  ) {}

  async read<T>(path: string): Promise<T> {
    const text = plainText(await this.files.read(path)).trimEnd();
    const value = /^\s*</.test(text)
      ? readXml(path, text)
      : /\.lua$/i.test(path)
        ? readLua(path, text)
        : JsonDocument.parse(path, text).value;
    if (!isRecord(value)) throw new Mistake(`"${path}" is not a Tiled file`);
    return value as T;
  }

  /** As in Tiled, a map still opens when a tileset or template is missing, with a warning. */
  readLinked<T>(path: string, loss: string): Promise<T | undefined> {
    if (!this.linked.has(path)) {
      const warn = (error: unknown): void => {
        if (!(error instanceof Mistake)) throw error;
        console.warn('%s', printable(`${this.map}: warning: ${error.message}; ${loss}`));
      };
      this.linked.set(path, this.read(path).catch(warn));
    }
    return this.linked.get(path) as Promise<T | undefined>;
  }

  imageUrl(path: string): string {
    this.files.images.add(path);
    return this.files.imageUrl(path);
  }
}
