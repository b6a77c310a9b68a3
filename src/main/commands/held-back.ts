/** A warning comes once the cap has held an actor back for this many ticks. */
const PATIENCE = 60;
/** This many free ticks make up for one in which it was held, so that rare bursts never add up to a warning. */
const FORGIVENESS = 10;

/** Tells an actor that the command cap keeps holding back from one that has a burst now and then. */
export class HeldBack {
  private readonly actors = new WeakMap<object, { ticks: number; latest: number }>();

  /** Notes that the cap has held it in this tick. Returns true once for each actor, when that has gone on too long. */
  note(actor: object, tick: number): boolean {
    let held = this.actors.get(actor);
    if (!held) this.actors.set(actor, (held = { ticks: 0, latest: tick - 1 }));
    if (held.ticks >= PATIENCE) return false;
    held.ticks = Math.max(0, held.ticks - (tick - held.latest - 1) / FORGIVENESS) + 1;
    held.latest = tick;
    return held.ticks >= PATIENCE;
  }
}

export const heldBackText = (cap: number): string =>
  `this script keeps falling behind, because only ${cap} of an actor's commands are carried out in a tick; give fewer between waits, or raise the cap (commandCap)`;
