import { createHash } from 'node:crypto';
import {
  appendFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { decodeText } from '../../shared/text.ts';
import { line } from './report.ts';
import type { SweepTable } from './sweep-table.ts';
import { UsageError } from './usage.ts';

const STAMP_VERSION = 1;

/** What the rows of a file depend on, and do not show. It is kept beside the file, as `name.csv.sweep`. */
interface Stamp {
  readonly version: number;
  /** A hash of the scene and all its files. */
  readonly scene: string;
  readonly options: string;
  readonly shard: string;
}

function readStamp(file: string): Partial<Stamp> {
  const path = `${file}.sweep`;
  try {
    return { ...(JSON.parse(readFileSync(path, 'utf8')) as Stamp) };
  } catch {
    throw new UsageError(`${path} cannot be read; delete it if ${file} holds runs of this very sweep`);
  }
}

/** Why the rows under one stamp cannot stand beside those under another, if they cannot. */
function clash(found: Partial<Stamp>, wanted: Stamp): string | undefined {
  if (found.version !== STAMP_VERSION) return 'was written by another release of stagecue';
  if (found.options !== wanted.options) return `holds runs with ${found.options}, not ${wanted.options}`;
  if (found.scene !== wanted.scene) return 'holds runs of another scene, or of this one before it or a script changed';
  return undefined;
}

const HEADER = /^.*,status,error$/gm;
const rowsIn = (text: string): string => text.replace(HEADER, '').trim();

/** The files of other sweeps in the same folder, whose whole text this one holds. */
function partsOf(file: string, text: string): { name: string; text: string }[] {
  return readdirSync(dirname(file))
    .filter((name) => name.endsWith('.sweep') && name !== `${basename(file)}.sweep`)
    .map((name) => join(dirname(file), basename(name, '.sweep')))
    .filter((name) => statSync(name, { throwIfNoEntry: false })?.isFile())
    .map((name) => ({ name, text: decodeText(readFileSync(name)) }))
    .filter((part) => rowsIn(part.text) && text.includes(part.text));
}

/** Refuses rows that another sweep made. Those of a file that was joined from parts go by the parts' stamps. */
function checkOrigin(file: string, text: string, wanted: Stamp): void {
  const stamped = existsSync(`${file}.sweep`);
  const joined = !stamped || (text.match(HEADER)?.length ?? 0) > 1;
  if (joined) {
    const parts = partsOf(file, text).map((part) => ({ ...part, why: clash(readStamp(part.name), wanted) }));
    const unknown = parts.reduce((rest, part) => (part.why ? rest : rest.replaceAll(part.text, '')), text);
    const stale = parts.find((part) => part.why && unknown.includes(part.text));
    if (stale) {
      throw new UsageError(
        `${file} has the rows of ${stale.name}, which ${stale.why}. Join the parts again without that one`,
      );
    }
    if (!rowsIn(unknown)) return;
  }
  if (stamped) {
    const found = readStamp(file);
    const why =
      found.version === STAMP_VERSION && found.shard !== wanted.shard
        ? `is the file of shard ${found.shard}, and each shard needs its own`
        : clash(found, wanted);
    if (why) throw new UsageError(`${file} ${why}. Delete it to start afresh, or give another --out`);
  }
  if (joined)
    line(
      process.stderr,
      `warning: no .sweep file says which scene and options made some rows of ${file}; they are kept`,
    );
}

/** The file of `--out`. It is whole CSV after every run, so a sweep can be stopped at any time. */
export class SweepFile {
  private readonly path: string;
  private header = '';

  /** Reads what the file already holds into the table. */
  constructor(
    file: string,
    private readonly table: SweepTable,
    private readonly runs: readonly (readonly number[])[],
    about: { readonly scene: unknown; readonly options: string; readonly shard: string },
  ) {
    if (!file || !existsSync(dirname(file))) throw new UsageError(`--out: there is no folder for "${file}"`);
    const exists = existsSync(file);
    if (exists && !statSync(file).isFile()) throw new UsageError(`--out: "${file}" is not an ordinary file`);
    const scene = createHash('sha256').update(JSON.stringify(about.scene)).digest('hex');
    const stamp = { version: STAMP_VERSION, ...about, scene };
    if (exists) {
      const text = decodeText(readFileSync(file));
      table.read(file, text);
      checkOrigin(file, text, stamp);
    }
    writeFileSync(`${file}.sweep`, `${JSON.stringify(stamp)}\n`);
    // Of two shards that are started on one new file, this lets only one through.
    if (!exists) writeFileSync(file, '', { flag: 'wx' });
    this.path = realpathSync(file);
    this.rewrite();
  }

  /** Takes the line that the table has just been given. */
  append(row: string): void {
    if (this.table.header === this.header) appendFileSync(this.path, row);
    else this.rewrite();
  }

  /** Writes all the rows, in order. */
  rewrite(): void {
    const temporary = `${this.path}.${process.pid}.tmp`;
    writeFileSync(temporary, this.table.text(this.runs));
    renameSync(temporary, this.path);
    this.header = this.table.header;
  }
}
