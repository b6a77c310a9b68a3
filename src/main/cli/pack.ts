import { printable } from '../../shared/printable.ts';
import { Stage } from '../index.ts';
import { readArguments, UsageError } from './usage.ts';

export async function pack(argv: string[]): Promise<number> {
  const { files } = readArguments(argv, {});
  if (files.length !== 1) throw new UsageError(`pack takes one scene, got ${files.length}`);
  process.stdout.write(`${printable(JSON.stringify(await Stage.pack(files[0]), null, 2))}\n`);
  return 0;
}
