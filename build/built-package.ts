import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Plugin } from 'vite';

const root = fileURLToPath(new URL('..', import.meta.url));

/** Testing a build that is out of date would pass or fail for code that is no longer there. */
function checkIsFresh(built: string): void {
  const builtAt = statSync(join(root, built), { throwIfNoEntry: false })?.mtimeMs;
  const newer = readdirSync(join(root, 'src'), { recursive: true, encoding: 'utf8' }).find((file) => {
    const stats = statSync(join(root, 'src', file));
    return stats.isFile() && stats.mtimeMs > (builtAt ?? 0);
  });
  if (!newer) return;
  const cause = builtAt ? `is older than src/${newer}` : 'is missing';
  throw new Error(`${built} ${cause}. Run "npm run build", or set STAGECUE_SOURCE=1 to test the source.`);
}

/** Points the package's own name at what was built, for the tests. */
export function builtPackage(): Plugin {
  return {
    name: 'stagecue:built-package',
    enforce: 'pre',
    resolveId(id) {
      const match = /^stagecue(?:\/([\w-]+))?$/.exec(id);
      if (!match) return undefined;
      const built = `dist/${match[1] ?? 'index'}.js`;
      checkIsFresh(built);
      return join(root, built);
    },
  };
}
