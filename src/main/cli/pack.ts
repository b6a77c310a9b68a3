import { basename } from 'node:path';
import { printable } from '../../shared/printable.ts';
import { Stage } from '../index.ts';
import { readArguments, UsageError } from './usage.ts';

export async function pack(argv: string[]): Promise<number> {
  const args = readArguments(argv, { html: 'boolean', title: 'string', 'max-descendants': 'string' });
  const { files } = args;
  if (files.length !== 1) throw new UsageError(`pack takes one scene, got ${files.length}`);
  const needsPage = ['title', 'max-descendants'].find((flag) => args.has(flag));
  if (needsPage && !args.has('html')) throw new UsageError(`--${needsPage} is for a page, so it needs --html`);
  const descendants = args.number('max-descendants', 'a number, 0 or more', (n) => n >= 0);
  const scene = await Stage.pack(files[0]);
  if (args.has('html')) {
    const { writePage } = await import('../page/write-page.ts');
    const title = args.text('title') ?? basename(files[0]).replace(/\.json$/i, '');
    process.stdout.write(await writePage(scene, { title, descendants }));
  } else process.stdout.write(`${printable(JSON.stringify(scene, null, 2))}\n`);
  return 0;
}
