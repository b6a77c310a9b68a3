const VERSION = 1;

/** A learner's text, kept in the browser's storage where that is allowed. */
export class Draft {
  constructor(
    private readonly key: string,
    readonly original: string,
  ) {}

  read(): string {
    try {
      const { version, source } = JSON.parse(localStorage.getItem(this.key)!) as { version: number; source: unknown };
      return version === VERSION && typeof source === 'string' ? source : this.original;
    } catch {
      return this.original;
    }
  }

  write(source: string): void {
    try {
      if (source === this.original) localStorage.removeItem(this.key);
      else localStorage.setItem(this.key, JSON.stringify({ version: VERSION, source }));
    } catch {
      // Storage is denied or full. The text still lives in the editor.
    }
  }
}
