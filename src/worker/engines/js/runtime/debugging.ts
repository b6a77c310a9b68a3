import { LINES } from './conventions.ts';
import type { Body, Note } from './calling.ts';
import type { Driver } from './driver.ts';
import type { Port, ShownCall } from './port.ts';
import type { Realms } from './realms.ts';
import { show } from './show.ts';

const MOST_CALLS = 32;

/** A variable that is declared further down is left out. */
function read({ locals }: Note): Map<string, unknown> {
  const values = new Map<string, unknown>();
  for (const [name, get] of locals()) {
    try {
      values.set(name, get());
    } catch {
      values.delete(name);
    }
  }
  return values;
}

function brief(value: unknown): string {
  try {
    return (typeof value === 'string' ? JSON.stringify(value) : show(value)).slice(0, 200);
  } catch {
    return '…';
  }
}

/**
 * Stops a script for the debugger. Whether a line stops can only change between runs and at commands, so the lines
 * that do not are marked in their program's table until then.
 *
 * Code that cannot wait cannot stop either. Its stack is recorded as it passes, and shown at the first chance.
 */
export class Debugging {
  private marks: [Uint8Array, number][] = [];
  private recorded: [ShownCall[], Map<string, unknown>] | undefined = undefined;
  /** Showing a variable can run the script's own code. */
  private recording = false;

  constructor(
    private readonly port: Port,
    private readonly driver: Driver,
    private readonly realms: Realms,
  ) {}

  lineTable(lines: number): Uint8Array {
    this.driver.onAction ??= (place) => {
      // The worker shows the line that a script is at, and has not heard of the marked ones.
      if (this.marks.length && place > 0) this.port.atLine(place);
      this.unmark();
    };
    return new Uint8Array(lines);
  }

  *line(table: Uint8Array, note: Note): Body<void> {
    const { driver } = this;
    driver.frame!.note = note;
    if (!driver.pinned.length) yield* this.stop();
    this.passLine(table, note);
    if (!driver.pinned.length) yield* this.stop();
  }

  passLine(table: Uint8Array, note: Note): void {
    if (this.recording) return;
    if (this.recorded || !this.port.atLine(note.place)) {
      table[note.place % LINES] = 1;
      return void this.marks.push([table, note.place % LINES]);
    }
    this.recording = true;
    this.recorded = [this.stack(note), read(note)];
    this.recording = false;
    this.unmark();
  }

  /** Called at the end of each run. */
  finish(): void {
    if (this.recorded && !this.driver.suspended) this.driver.start(this.stop());
    this.reset();
  }

  reset(): void {
    this.recorded = undefined;
    this.recording = false;
    this.unmark();
  }

  private *stop(): Body<void> {
    if (!this.recorded) return;
    const [stack, locals] = this.recorded;
    const realm = this.realms.current;
    this.recorded = undefined;
    realm.stoppedLocals = locals;
    this.driver.pause(true, stack);
    yield 0;
    realm.stoppedLocals = undefined;
  }

  private unmark(): void {
    if (!this.marks.length) return;
    for (const [table, line] of this.marks) table[line] = 0;
    this.marks = [];
  }

  private stack(top: Note): ShownCall[] {
    const { frame, pinned } = this.driver;
    const notes = new Set([top]);
    for (const innermost of [frame, ...pinned.toReversed()]) {
      for (let call = innermost; call && notes.size < MOST_CALLS; call = call.caller)
        if (call.note) notes.add(call.note);
    }
    return [...notes].map((note) => [
      note.name,
      note.place,
      [...read(note)].map(([name, value]) => [name, brief(value)]),
    ]);
  }
}
