import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, readFileSync, realpathSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { decodeText } from '../../shared/text.ts';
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

function checkStamp(file: string, wanted: Stamp): void {
  const path = `${file}.sweep`;
  let found: Partial<Stamp>;
  try {
    found = { ...(JSON.parse(readFileSync(path, 'utf8')) as Stamp) };
  } catch {
    throw new UsageError(`${path} cannot be read; delete it if ${file} holds runs of this very sweep`);
  }
  const refuse = (why: string): never => {
    throw new UsageError(`${file} ${why}. Delete it to start afresh, or give another --out`);
  };
  if (found.version !== STAMP_VERSION) refuse('was written by another release of stagecue');
  if (found.shard !== wanted.shard) refuse(`is the file of shard ${found.shard}, and each shard needs its own`);
  if (found.options !== wanted.options) refuse(`holds runs with ${found.options}, not ${wanted.options}`);
  if (found.scene !== wanted.scene) refuse('holds runs of another scene, or of this one before it or a script changed');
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
    if (exists && existsSync(`${file}.sweep`)) checkStamp(file, stamp);
    if (exists) table.read(file, decodeText(readFileSync(file)));
    writeFileSync(`${file}.sweep`, `${JSON.stringify(stamp)}\n`);
    // Of two shards that are started on one new file, this lets only one through.
    if (!exists) writeFileSync(file, '', { flag: 'wx' });
    this.path = realpathSync(file);
    this.rewrite();
  }

  /** Takes the line that the table has just been given. */
  append(line: string): void {
    if (this.table.header === this.header) appendFileSync(this.path, line);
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
