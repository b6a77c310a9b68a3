// Breakpoints are lines of the document. They follow its edits, and each running version gets its own lines for them.
import { type CodeText, codeTexts, type TextKey } from '../document/code-texts.ts';
import { linesOf, mapLine } from '../document/line-map.ts';
import { readBreakpoints, writeBreakpoints } from '../storage/stored-breakpoints.ts';
import { gallery } from './gallery.ts';
import { session } from './play.ts';
import { sharedVersion, textFor, type Version } from './running.ts';
import { get, set, type State, useEditor } from './store.ts';

const MOST_REMEMBERED = 200;

/** Where the breakpoints were in each earlier form of a text, so that Undo brings back one whose line was deleted. */
const earlier = new Map<TextKey, Map<string, readonly number[]>>();
/** The names under which the debugger holds breakpoints. */
let armed = new Set<string>();

export const hasBreakpoints = (): boolean => armed.size > 0;

/** The line of a running version that a breakpoint stops at. A line that is new or edited has none. */
export function runningLine(text: CodeText, { source }: Version, line: number): number | undefined {
  const mapped = mapLine(text.source, source, line);
  return mapped.fate === 'kept' ? mapped.line : undefined;
}

/** Tells the debugger. The document's own text is among the versions, since Run may start it at any moment. */
export function syncBreakpoints(): void {
  const { breakpoints, seeking, stage } = get();
  const files = new Map<string, Map<string, number[]>>();
  const add = (text: CodeText | undefined, version: Version | undefined): void => {
    const lines = text && breakpoints[text.key];
    if (!version || !lines?.length || files.get(version.file)?.has(version.source)) return;
    const running = lines.flatMap((line) => runningLine(text!, version, line) ?? []);
    files.set(version.file, (files.get(version.file) ?? new Map<string, number[]>()).set(version.source, running));
  };
  if (session.debug && !session.mutes && seeking === undefined && Object.values(breakpoints).flat().length) {
    for (const text of Object.keys(breakpoints).flatMap((key) => codeTexts(get()).all.get(key) ?? []))
      for (const version of [text, sharedVersion(text)]) add(text, version);
    for (const actor of stage?.actors ?? [])
      for (const { name: file, source } of actor.scripts) add(textFor(actor, file), { file, source });
  }
  for (const file of new Set([...armed, ...files.keys()])) session.debug?.setBreakpoints(file, files.get(file) ?? []);
  armed = new Set(files.keys());
}

function change(breakpoints: State['breakpoints']): void {
  set({ breakpoints });
  syncBreakpoints();
  const { keeper, title } = get();
  const stored = Object.entries(breakpoints).flatMap(([key, lines]) => {
    const text = codeTexts(get()).all.get(key);
    const all = linesOf(text?.source ?? '');
    return text ? lines.map((line) => ({ file: text.file, line, text: all[line - 1] ?? '' })) : [];
  });
  if (keeper) writeBreakpoints({ key: keeper.key, title, breakpoints: stored });
}

export function toggleBreakpoint(key: TextKey, line: number): void {
  const lines = new Set(get().breakpoints[key]);
  if (!lines.delete(line)) lines.add(line);
  earlier.delete(key);
  change({ ...get().breakpoints, [key]: [...lines] });
}

function restore(state: State): void {
  earlier.clear();
  const entries = readBreakpoints();
  // An example is a new project each time that it is opened.
  const isExample = Object.values(gallery).includes(state.title);
  const entry =
    entries.find(({ key }) => key === state.keeper?.key) ??
    entries.find(({ title }) => isExample && title === state.title);
  const breakpoints: Record<TextKey, number[]> = {};
  for (const { file, line, text } of entry?.breakpoints ?? []) {
    const found = [...codeTexts(state).all.values()].find((each) => each.file === file);
    const alike = linesOf(found?.source ?? '').flatMap((each, i) => (each === text ? i + 1 : []));
    const [nearest] = alike.sort((a, b) => Math.abs(a - line) - Math.abs(b - line));
    if (found && nearest) breakpoints[found.key] = [...new Set(breakpoints[found.key]).add(nearest)];
  }
  set({ breakpoints });
}

function follow(state: State, old: State): void {
  const keys = Object.keys(state.breakpoints);
  if (!keys.length) return;
  const [before, now] = [codeTexts(old).all, codeTexts(state).all];
  const next = { ...state.breakpoints };
  for (const key of keys) {
    const [was, is, lines] = [before.get(key), now.get(key), next[key]];
    const renamed = !is && [...now.values()].find((text) => !before.has(text.key) && text.source === was?.source);
    if (renamed) next[renamed.key] = lines;
    if (!was || !is || was.source === is.source) continue;
    const forms = (earlier.get(key) ?? new Map<string, readonly number[]>()).set(was.source, lines);
    earlier.set(key, forms);
    if (forms.size > MOST_REMEMBERED) forms.delete(forms.keys().next().value!);
    const mapped = lines.map((line) => mapLine(was.source, is.source, line)).filter(({ fate }) => fate !== 'gone');
    next[key] = forms.get(is.source) ?? [...new Set(mapped.map(({ line }) => line))];
  }
  change(next);
}

export function startBreakpoints(): void {
  useEditor.subscribe((state, old) => {
    if (state.opened !== old.opened) restore(state);
    else if (state.scene !== old.scene) follow(state, old);
  });
}
