import { languageOf } from '../../../shared/actor-spec.ts';
import { bytesOfDataUrl } from '../../../shared/data-url.ts';
import { messageOf, Mistake } from '../../../shared/values/mistake.ts';
import { resolvePath } from '../../../shared/paths.ts';
import { decodeText } from '../../../shared/text.ts';
import { nodeModule } from '../../platform/runtime.ts';
import type { KeptFiles } from './kept-files.ts';

/** The server gave no answer at all. */
class Unreachable extends Mistake {}

/** Where relative paths start: the page, or in Node the working directory. */
function here(): URL {
  const page = globalThis.document?.baseURI ?? globalThis.location?.href;
  return page ? new URL(page) : nodeModule!('node:url').pathToFileURL('./');
}

export function toUrl(location: string | URL): URL {
  const base = here();
  const isPath =
    typeof location === 'string' && base.protocol === 'file:' && nodeModule && !/^[a-z][a-z\d+.-]+:/i.test(location);
  return isPath ? nodeModule!('node:url').pathToFileURL(location) : new URL(location, base);
}

async function readBytes(url: URL, shown: string): Promise<Uint8Array> {
  if (url.protocol === 'file:' && nodeModule) return (await import('./disk.ts')).readDisk(url, shown);
  const response = await fetch(url).catch((error: unknown) => {
    throw new Unreachable(
      `cannot fetch "${shown}": ${messageOf(error)}. It must be served over HTTP, and with CORS headers if from another origin`,
    );
  });
  if (!response.ok)
    throw new Mistake(
      `cannot fetch "${shown}": ${url.href} gave ${response.status}. Check the path, and that the file is published`,
    );
  return new Uint8Array(await response.arrayBuffer());
}

export async function readText(url: URL, shown: string, kept?: KeptFiles): Promise<string> {
  const copy = kept?.copyOf(url);
  if (copy && !copy.isDoubted) return copy.text;
  const text = await readAfresh(url, shown).catch((error: unknown) => {
    if (copy && error instanceof Unreachable) return copy.text;
    throw error;
  });
  kept?.keep(url, text);
  return text;
}

async function readAfresh(url: URL, shown: string): Promise<string> {
  const text = decodeText(await readBytes(url, shown));
  if (!/^\s*<!doctype html/i.test(text)) return text;
  throw new Mistake(
    `cannot fetch "${shown}": ${url.href} gave a web page, as some servers do for a missing file. Check the path`,
  );
}

/** The files around a scene, by paths relative to it. It remembers all that it has read. */
export class SceneFiles {
  readonly texts: Map<string, string>;
  /** The images that its map and its sheets use. */
  readonly images = new Set<string>();
  /** The sounds that it declares, or that its scripts name. */
  readonly sounds = new Set<string>();
  private readonly reads = new Map<string, Promise<string>>();
  private readonly probes = new Map<string, Promise<boolean>>();
  private readonly embedded: ReadonlySet<string>;

  constructor(
    private readonly base: URL | undefined,
    embedded: Readonly<Record<string, string>> = {},
    private readonly kept?: KeptFiles,
  ) {
    this.texts = new Map(Object.entries(embedded).map(([path, text]) => [resolvePath('', path), text]));
    this.embedded = new Set(this.texts.keys());
  }

  url(path: string): URL {
    const base = this.base ?? here();
    if (/^[a-z][a-z\d+.-]+:/i.test(path)) return new URL(path);
    const url = path.replace(/[%#?]/g, encodeURIComponent);
    if (!URL.canParse(url, base.href))
      throw new Mistake(`cannot read "${path}": this page has no address for it to be relative to`);
    return new URL(url, base);
  }

  async read(given: string): Promise<string> {
    const path = resolvePath('', given);
    if (this.texts.has(path)) return this.texts.get(path)!;
    if (!this.reads.has(path)) this.reads.set(path, readText(this.url(path), path, this.kept));
    const text = await this.reads.get(path)!;
    this.texts.set(path, text);
    return text;
  }

  /** A file's bytes, which are not kept. */
  async bytes(path: string): Promise<Uint8Array> {
    const embedded = this.texts.get(path) ?? (path.startsWith('data:') ? path : undefined);
    if (embedded === undefined) return readBytes(this.url(path), path);
    try {
      if (embedded.startsWith('data:')) return bytesOfDataUrl(embedded);
    } catch {
      // The message below says what is wrong.
    }
    throw new Mistake(`"${path.slice(0, 60)}" is embedded in the scene, where it must be a valid data URL`);
  }

  /** The first of these paths that is embedded, or failing that the first that can be read. */
  async firstOf(paths: readonly string[]): Promise<string | undefined> {
    const embedded = paths.find((path) => this.embedded.has(path));
    if (embedded !== undefined) return embedded;
    const probe = async (path: string): Promise<unknown> => readText(this.url(path), path, this.kept);
    for (const path of paths) {
      if (!this.probes.has(path))
        this.probes.set(
          path,
          probe(path).then(
            () => true,
            () => false,
          ),
        );
      if (await this.probes.get(path)) return path;
    }
    return undefined;
  }

  fetchedFrom(path: string): URL | undefined {
    return this.reads.has(path) ? this.url(path) : undefined;
  }

  imageUrl(given: string): string {
    const path = resolvePath('', given);
    return this.texts.get(path) ?? (URL.canParse('.', (this.base ?? here()).href) ? this.url(path).href : path);
  }

  /** The scripts in a folder and below it. */
  async list(given: string): Promise<string[]> {
    const folder = resolvePath('', given);
    const prefix = folder && `${folder}/`;
    const found = [...this.texts.keys()].filter((path) => path.startsWith(prefix) && languageOf(path));
    const url = URL.canParse('.', (this.base ?? here()).href) ? this.url(prefix || './') : undefined;
    if (url?.protocol === 'file:' && nodeModule) {
      const paths = await (await import('./disk.ts')).listDisk(url, prefix);
      if (!paths && !found.length) throw new Mistake(`cannot read "${given}": there is no such folder`);
      found.push(...(paths ?? []));
    } else if (!found.length) {
      throw new Mistake(
        `a folder cannot be listed over HTTP. Name the files in "${given}" one by one, or publish the output of "stagecue pack"`,
      );
    }
    return [...new Set(found)].sort();
  }
}
