import { type Draft, produce } from 'immer';
import { create } from 'zustand';
import type { Stop } from '../../debug/index.ts';
import type { Scene, Stage } from '../../index.ts';

export type Tool = 'select' | 'wall' | 'floor' | 'erase';
export type Panel = 'Console' | 'Flow graph' | 'Debugger' | 'Profile';

export interface LogLine {
  readonly id: number;
  readonly who: string;
  readonly text: string;
  readonly isFault: boolean;
  readonly count: number;
  readonly file?: string;
  readonly line?: number;
}

export interface State {
  /** The project's key in storage. */
  readonly id: string;
  readonly title: string;
  /** The document. It is replaced, never changed, and holds every file in `files`. */
  readonly scene: Scene;
  readonly past: readonly Scene[];
  readonly future: readonly Scene[];
  /** An index into the document's actors. */
  readonly selected: number | undefined;
  /** The file shown in place of the selected actor's script, and a line to reveal. */
  readonly tab: string | undefined;
  readonly reveal: { readonly line: number } | undefined;
  readonly tool: Tool;
  readonly panel: Panel;
  readonly mode: 'editing' | 'playing' | 'paused';
  /** What is drawn: a still of the document, or the stage being played. */
  readonly stage: Stage | undefined;
  readonly speed: number;
  readonly seeking: number | undefined;
  readonly stop: Stop | undefined;
  readonly breakpoints: Readonly<Record<string, readonly number[]>>;
  readonly log: readonly LogLine[];
  /** Grows several times a second during play, so that panels read the stage afresh. */
  readonly pulse: number;
  /** Why the document does not load; why it is not saved; and the outcome of the last thing asked for. */
  readonly problem: string;
  readonly unsaved: string;
  readonly notice: string;
  /** The still of the document has yet to catch up with an edit. */
  readonly refreshing: boolean;
  /** Files that changed on disk and here too, with their text on disk. */
  readonly conflicts: Readonly<Record<string, string | null>>;
}

export const useEditor = create<State>(() => ({
  id: '',
  title: '',
  scene: { version: 1 },
  past: [],
  future: [],
  selected: undefined,
  tab: undefined,
  reveal: undefined,
  tool: 'select',
  panel: 'Console',
  mode: 'editing',
  stage: undefined,
  speed: 1,
  seeking: undefined,
  stop: undefined,
  breakpoints: {},
  log: [],
  pulse: 0,
  problem: '',
  refreshing: false,
  unsaved: '',
  notice: '',
  conflicts: {},
}));

export const { getState: get, setState: set } = useEditor;

const MOST_UNDOS = 200;
let lastGesture: { name: string | undefined; scene: Scene } | undefined;

/** Changes the document. Changes in a row with the same `gesture`, such as typing, are undone as one. */
export function edit(change: (scene: Draft<Scene>) => void, gesture?: string): void {
  const { scene: before, past } = get();
  const scene = produce(before, (draft) => void change(draft));
  if (scene === before) return;
  const continues = gesture !== undefined && lastGesture?.name === gesture && lastGesture.scene === before;
  lastGesture = { name: gesture, scene };
  set({ scene, past: continues ? past : [...past.slice(1 - MOST_UNDOS), before], future: [] });
}

export function undo(): void {
  const { scene, past, future } = get();
  if (past.length) set({ scene: past.at(-1), past: past.slice(0, -1), future: [scene, ...future] });
}

export function redo(): void {
  const { scene, past, future } = get();
  if (future.length) set({ scene: future[0], past: [...past, scene], future: future.slice(1) });
}

export function explain(error: unknown): string {
  const { file, line, message } = error as Error & { file?: string; line?: number };
  return file && file !== 'scene' ? `${file}:${line}: ${message}` : message;
}

export const notify = (error: unknown): void => set({ notice: explain(error) });
