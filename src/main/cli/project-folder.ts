import { randomUUID } from 'node:crypto';
import { chmod, mkdir, readdir, readFile, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { languageOf } from '../../shared/actor-spec.ts';
import { bytesOfDataUrl } from '../../shared/data-url.ts';
import { mediaType } from '../../shared/media-type.ts';
import { plainText, resolvePath } from '../../shared/paths.ts';
import { decodeText } from '../../shared/text.ts';

export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

const TEXTS = /\.(json|lua|m?[jt]s|tmx|tmj|tsx|tsj|tx|tj)$/i;

const isHidden = (name: string): boolean => name.startsWith('.') || name === 'node_modules';

/** A file that is there and cannot be read must not pass for one that may be created. */
function nullIfAbsent(error: NodeJS.ErrnoException): null {
  if (error.code === 'ENOENT' || error.code === 'ENOTDIR') return null;
  throw error;
}

/** A scene's folder. Nothing outside it is read or written, even through a link, and no hidden file is. */
export class ProjectFolder {
  /** Saves are made one at a time, so that two cannot both pass the check for a conflict. */
  private saving: Promise<unknown> = Promise.resolve();

  /** `root` is a real path. */
  constructor(private readonly root: string) {}

  /** A text file's text, an image or a sound as a data URL, or null if there is no such file. */
  async read(path: string): Promise<string | null> {
    const type = mediaType(path);
    const bytes = await readFile(await this.locate(path, TEXTS.test(path) || !!type)).catch(nullIfAbsent);
    return bytes && (type ? `data:${type};base64,${bytes.toString('base64')}` : plainText(decodeText(bytes)));
  }

  /** The paths of a folder's files. With `deep`, those in the folders below it too. */
  async list(folder: string, deep = false): Promise<string[]> {
    const entries = await this.locate(folder, true)
      .then((real) => readdir(real, { withFileTypes: true }))
      .catch(() => []);
    const lists = entries
      .filter(({ name }) => !isHidden(name))
      .map(async (entry) => {
        const path = resolvePath('', `./${folder}/${entry.name}`);
        return entry.isDirectory() ? (deep ? this.list(path, true) : []) : [path];
      });
    return (await Promise.all(lists)).flat();
  }

  async scriptsIn(folder: string): Promise<string[]> {
    return (await this.list(folder, true)).filter((path) => languageOf(path));
  }

  /** Replaces a file whole, or with null removes it, unless it no longer holds `base`. An image or a sound is a data URL. */
  write(path: string, text: string | null, base: string | null): Promise<void> {
    const saved = this.saving.then(async () => {
      const type = mediaType(path);
      const file = await this.locate(
        path,
        type ? (text?.startsWith(`data:${type};base64,`) ?? true) : TEXTS.test(path),
      );
      const present = await this.read(path);
      if (present !== base && present !== text) throw new Refusal(409, `${path} has changed on disk`);
      if (text === null) return rm(file, { force: true });
      const old = present === null || type ? '' : decodeText(await readFile(file));
      const draft = join(dirname(file), `.${basename(file)}.${randomUUID()}`);
      await mkdir(dirname(file), { recursive: true });
      try {
        const content = type ? bytesOfDataUrl(text) : old.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text;
        await writeFile(draft, content, { flag: 'wx', flush: true });
        if (present !== null) await chmod(draft, (await stat(file)).mode);
        await rename(draft, file);
      } finally {
        await rm(draft, { force: true });
      }
    });
    this.saving = saved.catch(() => {});
    return saved;
  }

  private async locate(path: string, isOfItsKind: boolean): Promise<string> {
    const real = (file: string): Promise<string> =>
      realpath(file).catch(async () => join(await real(dirname(file)), basename(file)));
    const file = path.includes('\0') ? '' : await real(resolve(this.root, path));
    const isInside =
      (file === this.root || file.startsWith(this.root.replace(/[\\/]?$/, sep))) &&
      !relative(this.root, file).split(sep).some(isHidden);
    if (isInside && isOfItsKind) return file;
    throw new Refusal(403, `${path} is not a scene's file within the scene's folder`);
  }
}
