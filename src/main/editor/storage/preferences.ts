// How this browser's user likes the editor. None of it is part of a project.
import * as v from 'valibot';

const KEY = 'stagecue-editor:preferences';

const schema = v.object({
  version: v.literal(1),
  /** For each group of panes, each pane's share of it in percent. */
  layouts: v.record(v.string(), v.record(v.string(), v.number())),
  /** The stage's `limits.descendants`, which a scene may not raise itself. */
  descendants: v.optional(v.pipe(v.number(), v.minValue(0))),
});

export type Preferences = v.InferOutput<typeof schema>;

export function readPreferences(): Preferences {
  try {
    return v.parse(schema, JSON.parse(localStorage.getItem(KEY)!));
  } catch {
    return { version: 1, layouts: {} };
  }
}

export function writePreferences(changes: Partial<Preferences>): void {
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...readPreferences(), ...changes }));
  } catch {
    // Where storage is denied, they last as long as the page.
  }
}
