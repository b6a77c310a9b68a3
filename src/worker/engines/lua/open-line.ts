import type { Place } from '../../../shared/values/mistake.ts';

/** What a task has given `io.write` since its last newline. A character's bytes may come one at a time. */
export class OpenLine {
  private text = '';
  private readonly decoder = new TextDecoder('utf-8', { ignoreBOM: true });

  /** `place` is that of the first write. */
  constructor(readonly place: Place) {}

  get length(): number {
    return this.text.length;
  }

  add(bytes: Uint8Array): void {
    this.text += this.decoder.decode(bytes, { stream: true });
  }

  end(): string {
    return this.text + this.decoder.decode();
  }
}
