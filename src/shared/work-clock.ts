/** The clock moves in steps of at least this many milliseconds, so that reading it is cheap. */
const GRAIN_MS = 10;
/** Where the processor's time cannot be read, a gap between two readings counts for no more than this. */
const LONGEST_GAP_MS = 250;

const processorMs = (): number | undefined => {
  const usage = globalThis.process?.cpuUsage?.();
  return usage && (usage.user + usage.system) / 1000;
};

/**
 * Milliseconds in which the program could have been working. Time in which it was suspended, or in
 * which the machine slept, does not count. In Node, nor does time that other programs had the processor.
 */
export class WorkClock {
  private total = 0;
  private wall = performance.now();
  private processor = processorMs();

  now(wall = performance.now()): number {
    const gap = wall - this.wall;
    if (gap < GRAIN_MS) return this.total;
    const processor = processorMs();
    this.total += Math.min(gap, processor === undefined ? LONGEST_GAP_MS : processor - this.processor!);
    this.wall = wall;
    this.processor = processor;
    return this.total;
  }
}
