import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { type Script, scriptLanguageOf } from '../../shared/actor-spec.ts';
import { decodeText } from '../../shared/text.ts';
import { messageOf } from '../../shared/values/mistake.ts';
import { suggest } from '../../shared/values/suggest.ts';
import { UsageError } from './usage.ts';

/** A script of the longest legal length fits, in any encoding. */
const LARGEST = 4_000_000;
/** What archivers and package managers leave in a folder. */
const CLUTTER = /^(\.|__MACOSX$|node_modules$|Thumbs\.db$|desktop\.ini$)/i;

/** Notepad adds ".txt" to a name, and a browser numbers a second download after its first dot. */
const languageOfSubmission = (file: string): Script['language'] | undefined =>
  scriptLanguageOf(file.replace(/( ?\(\d+\))?(\.txt)?$/i, ''));

const inOrder = new Intl.Collator('en', { numeric: true }).compare;

/** The files that are named, and the scripts in and below the folders that are. `warn` hears of other files, and of empty folders. */
export async function findSubmissions(paths: readonly string[], warn: (text: string) => void): Promise<string[]> {
  const files = new Set<string>();
  const walked = new Set<string>();
  const walk = async (folder: string): Promise<void> => {
    if (walked.size === walked.add(await realpath(folder)).size) return;
    const names = (await readdir(folder)).filter((each) => !CLUTTER.test(each)).sort(inOrder);
    if (!names.length) warn(`${folder} is empty, and has no mark`);
    for (const name of names) {
      const path = join(folder, name);
      if ((await stat(path).catch(() => undefined))?.isDirectory()) await walk(path);
      else if (languageOfSubmission(name)) files.add(path);
      else warn(`${path} is not a .lua or .js file, and is not marked`);
    }
  };
  for (const path of paths) {
    const found = await stat(path).catch(async () => {
      const siblings = await readdir(dirname(path)).catch(() => []);
      throw new UsageError(`there is no file or folder "${path}"${suggest(basename(path), siblings)}`);
    });
    if (found.isDirectory()) await walk(path);
    else files.add(path);
  }
  return [...files];
}

/** Returns the script, or why the file is not one. */
export async function readSubmission(file: string): Promise<Script | string> {
  const language = languageOfSubmission(file);
  if (!language) return 'This is not a .lua or .js file.';
  try {
    const found = await stat(file);
    if (!found.isFile()) return 'This is not an ordinary file.';
    if (found.size > LARGEST) return `The file has ${found.size} bytes, and may have ${LARGEST}.`;
    const source = decodeText(await readFile(file));
    if (/^(\{\\rtf|PK\p{Cc}|%PDF-)/u.test(source))
      return 'This is a document, and not plain text. Hand in the file that Download gives.';
    return { language, source };
  } catch (error) {
    return `The file cannot be read: ${messageOf(error)}`;
  }
}
