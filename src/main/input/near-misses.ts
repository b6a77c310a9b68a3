import type { Action } from '../actions/action.ts';
import type { Events } from '../actors/events.ts';
import type { Capability } from '../capabilities/capability.ts';
import { warnAbout } from '../commands/world-verbs.ts';

/**
 * Warns of a handler for "clicked", say, unless something sends that. The host does if it has so far.
 * A script may do so at any time, so it is taken to if it has the name in quotes anywhere but in a handler.
 */
export class NearMisses implements Capability<'nearMisses'> {
  readonly verbs = { $nearMiss: { begin: (action: Action) => this.consider(action) } };
  /** By event: whether a script mentions it. A crowd asks many times in one tick. */
  private readonly mentioned = new Map<string, boolean>();

  constructor(
    private readonly events: Events,
    private readonly sentByHost: ReadonlySet<string>,
    private readonly scriptTexts: () => string[],
  ) {}

  tick(): void {
    this.mentioned.clear();
  }

  private consider(action: Action): void {
    const [event, meant] = action.args as string[];
    if (!this.mentioned.has(event)) this.mentioned.set(event, this.isMentioned(event));
    if (this.sentByHost.has(event) || this.mentioned.get(event)) return;
    warnAbout(this.events, action, `nothing sends the event ${JSON.stringify(event)} (did you mean "${meant}"?)`);
  }

  private isMentioned(event: string): boolean {
    const name = event.replace(/[^\w\s]/g, '.');
    // Printing the name sends nothing, and is just what such a handler often does.
    const use = new RegExp(`["'\`]${name}["'\`](?<!\\b(on|waitFor|print|log|say)\\s*\\(?\\s*.${name}.)`);
    return this.scriptTexts().some((text) => use.test(text));
  }
}
