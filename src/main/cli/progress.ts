/** Away from a terminal, a line is written no more often than this. */
const LOG_EVERY_MS = 2000;

/** Counts work on standard error: on one line of a terminal, or else in a line now and then, and one at the end. */
export class Progress {
  private done = 0;
  private readonly began = performance.now();
  private logged = this.began;

  constructor(
    private readonly verb: string,
    private readonly total: number,
  ) {
    if (process.stderr.isTTY) process.stderr.write(`${verb} 0 of ${total}`);
  }

  advance(): void {
    const [now, left] = [performance.now(), this.total - ++this.done];
    const seconds = Math.ceil((((now - this.began) / this.done) * left) / 1000);
    const text = `${this.verb} ${this.done} of ${this.total}${left ? `, about ${seconds} s left` : ''}`;
    if (process.stderr.isTTY) return void process.stderr.write(`\r${text}\x1b[K`);
    if (left && now - this.logged < LOG_EVERY_MS) return;
    this.logged = now;
    process.stderr.write(`${text}\n`);
  }

  /** Makes room on a terminal for other output. */
  clear(): void {
    if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
  }
}
