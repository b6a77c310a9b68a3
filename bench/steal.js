// A virtual machine's host may give its cores to others, which spoils timings. Linux counts that time.
import { existsSync, readFileSync } from 'node:fs';

function ticks() {
  if (!existsSync('/proc/stat')) return { own: 0, stolen: 0 };
  const [, user, nice, system, , , , , stolen] = readFileSync('/proc/stat', 'utf8').split(/\s+/, 9).map(Number);
  return { own: user + nice + system, stolen };
}

/** Returns a function that gives the share of busy time stolen since this call. */
export function watchSteal() {
  const before = ticks();
  return () => {
    const now = ticks();
    const stolen = now.stolen - before.stolen;
    return stolen && stolen / (stolen + now.own - before.own);
  };
}
