// What is being played. Every member but the counts is absent while the document is only edited.
import type { Debugger, Timeline } from '../../debug/index.ts';
import type { Stage } from '../../index.ts';
import { get } from './store.ts';

interface Session {
  timeline?: Timeline;
  debug?: Debugger;
  /** Stands for the latest press of Play, so that a slow start does not replace a later one. */
  opening?: object;
  /** When a text that may have changed something was first evaluated during a stop. No recording holds that. */
  prompted?: { readonly stage: Stage; readonly time: number };
  /** While this is above 0, the clock waits for something that is being done to the stage. */
  holds: number;
  /** While this is above 0, nothing stops at a breakpoint. */
  mutes: number;
  /** Grows with each input that changes what the stage holds or runs. */
  revision: number;
}

export const session: Session = { holds: 0, mutes: 0, revision: 0 };

/** Whether an input now would cut the recording short. */
export function isLookingBack(): boolean {
  const { timeline } = session;
  return !!timeline && (get().seeking !== undefined || timeline.position < timeline.duration);
}
