import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Watchdog } from '../../src/main/workers/watchdog.ts';

let wallMs, processorMs, hangs, watchdog;

/** Lets time pass, in which the program has this share of a processor. */
function pass(ms, share = 1) {
  for (let step = 0; step < ms; step += 250) {
    wallMs += 250;
    processorMs += 250 * share;
    vi.advanceTimersByTime(250);
  }
}

beforeEach(() => {
  [wallMs, processorMs, hangs] = [0, 0, []];
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  vi.spyOn(performance, 'now').mockImplementation(() => wallMs);
  vi.spyOn(process, 'cpuUsage').mockImplementation(() => ({ user: processorMs * 1000, system: 0 }));
  watchdog = new Watchdog((suspect) => (hangs.push(suspect.beat), watchdog.stop()));
  watchdog.watch();
});

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

test.for([
  ['a warning of a risky built-in', { beat: 7, line: 3 }, 2000],
  ['any other beat', { beat: 7 }, 6000],
  ['a large source', { beat: 7, compiling: true }, 60_000],
])('silence after %s is allowed for its time, and no longer', ([, beat, ms]) => {
  watchdog.hear(beat);
  pass(ms - 250);
  expect(hangs).toEqual([]);
  pass(250);
  expect(hangs).toEqual([7]);
});

test('a worker that keeps beating may work for as long as it likes', () => {
  for (let beat = 1; beat <= 250; beat++) {
    watchdog.hear({ beat });
    pass(5000);
  }
  expect(hangs).toEqual([]);
});

test('time in which other programs had the processor does not count', () => {
  pass(50_000, 0.1);
  expect(hangs).toEqual([]);
  pass(1000);
  expect(hangs).toEqual([0]);
});

test('where the processor cannot be read, a sleep of an hour counts as one check', () => {
  process.cpuUsage.mockReturnValue(undefined);
  wallMs += 3_600_000;
  pass(5000);
  expect(hangs).toEqual([]);
});
