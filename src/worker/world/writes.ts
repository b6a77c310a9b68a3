import type { MirroredActor } from './mirrored-actor.ts';

/** What shows a write to its realm. */
export interface Holder {
  /** Ends the write, once the news holds it or its script has ended. */
  retract(write: Write): void;
}

/** Something that a realm has written, and that the main thread has yet to apply. */
export class Write<T = unknown> {
  /** That of its command, and its process's next write. */
  ticket = 0;
  next: Write | undefined = undefined;

  constructor(
    readonly value: T,
    readonly holder: Holder,
  ) {}
}

/** A realm's latest pending write to each field of one actor. When none is left, it may serve another. */
export class FieldWrites implements Holder {
  actor: MirroredActor | undefined = undefined;
  /** By the index of the field in `handleFields`. */
  readonly fields: (Write | undefined)[] = [undefined, undefined, undefined];
  private count = 0;

  constructor(private readonly view: { noteRetracted(actor: MirroredActor, index: number, wasLast: boolean): void }) {}

  add(index: number, value: unknown): Write {
    if (!this.fields[index]) this.count++;
    return (this.fields[index] = new Write(value, this));
  }

  retract(write: Write): void {
    const { actor, fields } = this;
    const index = fields.indexOf(write);
    if (index < 0) return;
    fields[index] = undefined;
    if (!--this.count) this.actor = undefined;
    this.view.noteRetracted(actor!, index, !this.count);
  }
}
