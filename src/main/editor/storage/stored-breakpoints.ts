// The breakpoints of the projects that were debugged last. They are the user's, and no part of a project.
import * as v from 'valibot';

const KEY = 'stagecue-editor:breakpoints';
const MOST_PROJECTS = 20;

/** `text` is the line's, by which it is found again if the file has changed meanwhile. */
const breakpoint = v.object({ file: v.string(), line: v.number(), text: v.string() });
const schema = v.object({
  version: v.literal(1),
  projects: v.array(v.object({ key: v.string(), title: v.string(), breakpoints: v.array(breakpoint) })),
});

export type StoredBreakpoint = v.InferOutput<typeof breakpoint>;
type Entry = v.InferOutput<typeof schema>['projects'][number];

/** The latest first. */
export function readBreakpoints(): Entry[] {
  try {
    return v.parse(schema, JSON.parse(localStorage.getItem(KEY)!)).projects;
  } catch {
    return [];
  }
}

export function writeBreakpoints(entry: Entry): void {
  const projects = [entry, ...readBreakpoints().filter(({ key }) => key !== entry.key)].slice(0, MOST_PROJECTS);
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: 1, projects }));
  } catch {
    // Where storage is denied, they last as long as the page.
  }
}
