import { readFile } from 'node:fs/promises';
import { isAbsolute, join, relative, resolve } from 'node:path';
import { unescape } from 'node:querystring';
import { languageOf } from '../../shared/actor-spec.ts';
import type { Saved } from './hot-client.ts';

/** The part of Vite's configuration that says which file is at which URL. */
export interface Folders {
  root: string;
  publicDir?: string;
  base?: string;
}

const slashed = (path: string): string => path.replaceAll('\\', '/');

/** Where the development server offers each script and JSON file, and what those that pages have asked for hold. */
export class ServedFiles {
  private readonly texts = new Map<string, string>();
  /** Each URL path under which a folder is served, in the order in which Vite tries them. */
  private readonly mounts: [string, string][];
  private readonly root: string;

  constructor({ root, publicDir, base = '/' }: Folders) {
    const top = new URL(base, 'http://localhost').pathname;
    this.root = root;
    this.mounts = [publicDir, root].flatMap((folder) => (folder ? [[decodeURIComponent(top), folder]] : []));
    this.mounts.push([`${decodeURIComponent(top)}@fs/`, resolve(root, '/')]);
  }

  static covers(file: string): boolean {
    return !!languageOf(file) || /\.json$/i.test(file);
  }

  nameOf(file: string): string {
    return slashed(relative(this.root, file));
  }

  async noteRequest(url: string): Promise<void> {
    const path = unescape(url.split('?')[0]);
    if (!ServedFiles.covers(path) || path.includes('/node_modules/')) return;
    for (const [prefix, folder] of this.mounts.filter(([each]) => path.startsWith(each))) {
      const file = join(folder, path.slice(prefix.length));
      const text = await readFile(file, 'utf8').catch(() => undefined);
      if (text !== undefined) return void this.texts.set(file, text);
    }
  }

  /** Takes a file's new text, and returns what a page needs to know whether the file is one of its own. */
  save(given: string, source: string): Saved {
    const file = resolve(given);
    const before = this.texts.get(file);
    if (before !== undefined) this.texts.set(file, source);
    const addresses = this.mounts.flatMap(([prefix, folder]) => {
      const path = slashed(relative(folder, file));
      return path.startsWith('../') || isAbsolute(path) ? [] : prefix + path;
    });
    return { path: this.nameOf(file), addresses, source, before };
  }
}
