import { randomUUID } from 'node:crypto';
import { chmod, mkdir, readFile, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { plainText } from '../../shared/paths.ts';
import { decodeText } from '../../shared/text.ts';

export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

const TEXTS = /\.(json|lua|m?js|tmx|tmj|tsx|tsj|tx|tj)$/i;
const IMAGES = /\.(png|jpe?g|gif|webp|svg|avif)$/i;

/** A scene's folder. Nothing outside it is read or written, even through a link, and no hidden file is. */
export class ProjectFolder {
  /** Saves are made one at a time, so that two cannot both pass the check for a conflict. */
  private saving: Promise<unknown> = Promise.resolve();

  /** `root` is a real path. */
  constructor(private readonly root: string) {}

  /** A text file's text, an image as a data URL, or null if there is no such file. */
  async read(path: string): Promise<string | null> {
    const bytes = await readFile(await this.locate(path, TEXTS.test(path) || IMAGES.test(path))).catch(() => null);
    const type = IMAGES.exec(path)?.[1].toLowerCase().replace('jpg', 'jpeg').replace('svg', 'svg+xml');
    return bytes && (type ? `data:image/${type};base64,${bytes.toString('base64')}` : plainText(decodeText(bytes)));
  }

  /** Replaces a file whole, unless it no longer holds `base`. */
  write(path: string, text: string, base: string | null): Promise<void> {
    const saved = this.saving.then(async () => {
      const file = await this.locate(path, TEXTS.test(path));
      const present = await this.read(path);
      if (present !== base && present !== text) throw new Refusal(409, `${path} has changed on disk`);
      const old = present === null ? '' : decodeText(await readFile(file));
      const draft = join(dirname(file), `.${basename(file)}.${randomUUID()}`);
      await mkdir(dirname(file), { recursive: true });
      try {
        await writeFile(draft, old.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text, {
          flag: 'wx',
          flush: true,
        });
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
      file.startsWith(this.root.replace(/[\\/]?$/, sep)) &&
      !relative(this.root, file)
        .split(sep)
        .some((part) => part.startsWith('.') || part === 'node_modules');
    if (isInside && isOfItsKind) return file;
    throw new Refusal(403, `${path} is not a scene's file within the scene's folder`);
  }
}
