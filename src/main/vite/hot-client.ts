import type { Stage } from '../index.ts';

/** A file that has just been saved. */
export interface Saved {
  /** Relative to the project's root. A script that is imported has this as its name. */
  readonly path: string;
  /** The paths of the URLs at which it is served. */
  readonly addresses: readonly string[];
  readonly source: string;
  /** What it held until now, if a page has asked for it. */
  readonly before: string | undefined;
}

type Hot = Record<'on' | 'off', (event: string, listener: (saved: Saved) => void) => void>;

/**
 * Reloads a stage's files as they are saved. The plugin sends this function to the page as text, so
 * it may use nothing from outside itself.
 */
export function followSaves(hot: Hot | undefined, stage: Stage, onError?: (error: Error) => void): () => void {
  const log = ({ file, line, message }: Error & { file?: string; line?: number }): void =>
    console.error(file ? `${file}:${line}: ${message}` : message);
  /** The path behind each name that the host chose. After a save that did not compile, the texts no longer tell. */
  const paths = new Map<string, string>();
  /** The saves that were refused. A later one may make them right, as when an export is renamed in two files. */
  const refused = new Map<string, string>();
  const offer = async (name: string, source: string): Promise<void> => {
    refused.delete(name);
    const others = Object.fromEntries(refused);
    const [together] = refused.size ? await Promise.allSettled([stage.reload({ ...others, [name]: source })]) : [];
    if (together?.status === 'fulfilled') return refused.clear();
    await stage.reload(name, source).catch((error: unknown) => {
      refused.set(name, source);
      throw error;
    });
  };
  const reload = ({ path, addresses, source, before }: Saved): void => {
    const plain = (text: string | undefined): string | undefined => text?.replace(/^\uFEFF|\r/g, '');
    for (const { name, text, url } of stage.reloadable) {
      // A scene's file has an address. One that the host fetched and named is known only by its text.
      const isSaved = url
        ? addresses.some((address) => decodeURIComponent(url.pathname) === address)
        : name === path || paths.get(name) === path || (path.endsWith(`/${name}`) && plain(text) === plain(before));
      if (!isSaved) continue;
      paths.set(name, path);
      void offer(name, source).catch(onError ?? log);
    }
  };
  hot?.on('stagecue:change', reload);
  return () => hot?.off('stagecue:change', reload);
}
