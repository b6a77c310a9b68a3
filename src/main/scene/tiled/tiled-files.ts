import { plainText, resolvePath } from '../../../shared/paths.ts';
import { Mistake, type Problem, SourceError } from '../../../shared/values/mistake.ts';
import { parseJson } from '../files/parse-json.ts';
import type { SceneFiles } from '../files/scene-files.ts';
import { Findings } from './findings.ts';
import { isTable, Part } from './part.ts';
import type { RawFile } from './raw-file.ts';
import { readLua } from './read-lua.ts';
import { readXml } from './read-xml.ts';

function readJson(file: string, text: string): RawFile {
  const lines = new WeakMap<object, number>();
  return { value: parseJson(file, text, { onRecord: (record, line) => lines.set(record, line) }), lines };
}

/** The path that leads from one file to another, where both are given from the same folder. */
function relativePath(from: string, to: string): string {
  const [folders, steps] = [from.split('/').slice(0, -1), to.split('/')];
  while (folders.length && steps.length > 1 && folders[0] === steps[0]) {
    folders.shift();
    steps.shift();
  }
  return resolvePath('../'.repeat(folders.length), steps.join('/'));
}

/** Reads a map's files, in whichever of Tiled's three forms each is. A path is relative to the file that holds it. */
export class TiledFiles {
  private readonly findings = new Findings();
  private readonly opened: Part[] = [];

  constructor(
    readonly files: SceneFiles,
    readonly map: string,
  ) {}

  /** `link` leads to the file from the map. `wrap` names the field for a file that is one bare list. */
  async read(path: string, link: string, title: string, wrap?: string): Promise<Part> {
    const text = plainText(await this.files.read(path)).trimEnd();
    const reader = /^\s*</.test(text) ? readXml : /\.lua$/i.test(path) ? readLua : readJson;
    const { value, lines } = reader(path, text);
    const fields = wrap && Array.isArray(value) ? { [wrap]: value } : value;
    if (!isTable(fields)) throw new SourceError({ file: path, line: 1, message: 'this is not a Tiled file' });
    return new Part({ path, link, lines, findings: this.findings, opened: this.opened }, fields, title);
  }

  /** As in Tiled, a map still opens when a tileset or template is missing, with a warning that tells of the `loss`. */
  async readLinked(from: Part, source: string, title: string, loss: string): Promise<Part | undefined> {
    try {
      return await this.read(resolvePath(from.file, source), resolvePath(from.holder.link, source), title);
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      from.warn(`${error.message}; ${loss}`);
      return undefined;
    }
  }

  /** A .tiled-project file, or the list of custom types that Tiled exports. `given` is relative to the scene. */
  readProject(given: string): Promise<Part> {
    const path = resolvePath('', given);
    return this.read(path, relativePath(this.map, path), 'the project', 'propertyTypes');
  }

  /** Takes a part's picture, and returns its URL. */
  image(part: Part): string | undefined {
    const source = part.text('image');
    if (!source || source.startsWith('data:')) return source;
    const path = resolvePath(part.file, source);
    this.files.images.add(path);
    return this.files.imageUrl(path);
  }

  /** For when all has been read. */
  warnings(): Problem[] {
    for (const part of this.opened) part.warnOfRest();
    return this.findings.list();
  }
}
