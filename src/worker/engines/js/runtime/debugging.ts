import { LINES } from './conventions.ts';
import type { Body, Note, Variable } from './calling.ts';
import type { Driver } from './driver.ts';
import type { Port, ShownCall } from './port.ts';
import type { Realms } from './realms.ts';
import { show } from './show.ts';

const MOST_CALLS = 32;

type Variables = Map<string, Variable>;

/** A variable that is declared further down is left out. If the call will have gone on by the stop, its values are copied. */
function variablesOf({ locals }: Note, isLate: boolean): Variables {
  const variables: Variables = new Map();
  for (const [name, read, assign] of locals()) {
    try {
      const value = read();
      variables.set(name, isLate ? [() => value] : [read, assign]);
    } catch {
      variables.delete(name);
    }
  }
  return variables;
}

const shown = (variables: Variables): ShownCall[2] => [...variables].map(([name, [read]]) => [name, brief(read())]);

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
  private recorded: [ShownCall[], Variables[]] | undefined = undefined;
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
    this.passLine(table, note, driver.pinned.length > 0);
    if (!driver.pinned.length) yield* this.stop();
  }

  passLine(table: Uint8Array, note: Note, isLate = true): void {
    if (this.recording) return;
    if (this.recorded || !this.port.atLine(note.place)) {
      table[note.place % LINES] = 1;
      return void this.marks.push([table, note.place % LINES]);
    }
    this.recording = true;
    const notes = this.stack(note);
    const frames = notes.map((each) => variablesOf(each, isLate));
    this.recorded = [notes.map(({ name, place }, i) => [name, place, shown(frames[i])]), frames];
    this.recording = false;
    this.unmark();
  }

  /** The variables of each call of the running actor, if it is stopped. */
  get frames(): Variables[] {
    return this.realms.current.stops?.get(this.port.self()) ?? [];
  }

  /** Their values as they are now. */
  // oxlint-disable-next-line require-yield
  *locals(): Body {
    return this.frames.map(shown);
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
    const [stack, frames] = this.recorded;
    const [stops, actor] = [(this.realms.current.stops ??= new Map()), this.port.self()];
    this.recorded = undefined;
    stops.set(actor, frames);
    this.driver.pause(true, stack);
    yield 0;
    stops.delete(actor);
  }

  private unmark(): void {
    if (!this.marks.length) return;
    for (const [table, line] of this.marks) table[line] = 0;
    this.marks = [];
  }

  private stack(top: Note): Note[] {
    const { frame, pinned } = this.driver;
    const notes = new Set([top]);
    for (const innermost of [frame, ...pinned.toReversed()]) {
      for (let call = innermost; call && notes.size < MOST_CALLS; call = call.caller)
        if (call.note) notes.add(call.note);
    }
    return [...notes];
  }
}
