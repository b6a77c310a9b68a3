import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { applyPatch, parsePatch } from 'diff';
import type { Plugin } from 'vite';
import * as meter from '../src/worker/engines/lua/fengari-meter.ts';
import { foldConstants, moduleRunner, toEsModule } from './link-commonjs.ts';

const PATCHES = new URL('fengari-patches/', import.meta.url);

/** The files of ours that the patches require. */
const OURS: Record<string, string> = { '#c-format': 'c-format.ts', '#meter': 'fengari-meter.ts' };

/** Returns a function that reads one of fengari's files, with the patches applied in the order of their names. */
function patchedSource(): (file: string) => string {
  const folder = dirname(createRequire(import.meta.url).resolve('fengari'));
  const diffs = readdirSync(PATCHES)
    .sort()
    .flatMap((name) => parsePatch(readFileSync(new URL(name, PATCHES), 'utf8')).map((diff) => ({ name, diff })));
  return (path) => {
    const file = basename(path);
    let code = readFileSync(join(folder, file), 'utf8');
    for (const { name, diff } of diffs.filter((each) => each.diff.newFileName === `b/src/${file}`)) {
      const patched = applyPatch(code, diff);
      if (patched === false) throw new Error(`${name} no longer applies to fengari's ${file}`);
      code = patched;
    }
    return code;
  };
}

/**
 * Applies the unified diffs in fengari-patches/ to fengari's source as it is bundled. The build
 * fails if one no longer applies, so an upgrade cannot drop it unseen.
 */
export function patchFengari(): Plugin {
  const read = patchedSource();
  const scopeOf = moduleRunner(read, meter);
  return {
    name: 'stagecue:patch-fengari',
    enforce: 'pre',
    resolveId: {
      filter: { id: /^#/ },
      handler: (id) => OURS[id] && fileURLToPath(new URL(`../src/worker/engines/lua/${OURS[id]}`, import.meta.url)),
    },
    load: {
      filter: { id: /[\\/]fengari[\\/]src[\\/]\w+\.js$/ },
      handler(path) {
        // Its files require each other in circles, which come out right only from its entry.
        scopeOf('./fengari.js');
        return toEsModule(foldConstants(read(path), scopeOf(`./${basename(path)}`)));
      },
    },
  };
}
