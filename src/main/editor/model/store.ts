import type { Draft } from 'immer';
import { create } from 'zustand';
import type { Stop } from '../../debug/index.ts';
import type { Place } from '../../../shared/values/mistake.ts';
import type { Actor, Scene, Stage } from '../../index.ts';
import type { ActorId, Project } from '../document/project.ts';
import type { WorkingCopy } from '../document/working-copy.ts';
import type { Keeper, Trouble } from '../storage/keeper.ts';
import type { Conflict } from '../storage/merger.ts';

export type Tool = 'select' | 'wall' | 'floor' | 'erase';
export type Panel = 'Console' | 'Problems' | 'Flow graph' | 'Debugger' | 'Profile' | 'Charts';

/** A line of what ran. `source` is the file's text at the time, if it is a script. */
export interface Spot extends Place {
  readonly actor: Actor | undefined;
  readonly source: string | undefined;
}

export interface LogLine {
  readonly id: number;
  readonly who: string;
  readonly text: string;
  readonly kind: 'print' | 'warning' | 'fault';
  readonly count: number;
  readonly spot?: Spot;
}

/** It mirrors the keeper's working copy, which alone is edited. */
export interface State extends Project {
  readonly keeper: Keeper | undefined;
  /** How many projects have been opened. */
  readonly opened: number;
  readonly canUndo: boolean;
  readonly canRedo: boolean;
  /** It may be an actor that is no longer there. */
  readonly selected: ActorId | undefined;
  /** A field whose text has not reached the document yet. */
  readonly typing: { readonly commit: () => void } | undefined;
  /** The file shown in place of the selected actor's script, and a line to reveal. A file that `isNew` has just been added. */
  readonly tab: string | undefined;
  readonly reveal: { readonly line: number; readonly isNew?: boolean } | undefined;
  readonly tool: Tool;
  readonly panel: Panel;
  readonly mode: 'editing' | 'playing' | 'paused';
  /** What is drawn: a still of the document, or the stage being played. */
  readonly stage: Stage | undefined;
  readonly speed: number;
  readonly seeking: number | undefined;
  readonly stop: Stop | undefined;
  /** The chosen frame of the stop's stack. */
  readonly frame: number;
  /** Lines of the document, by the key of their text. */
  readonly breakpoints: Readonly<Record<string, readonly number[]>>;
  readonly log: readonly LogLine[];
  /** Grows several times a second during play, so that panels read the stage afresh. */
  readonly pulse: number;
  /** Why the document does not load, and the outcome of the last thing asked for. */
  readonly problem: string;
  readonly notice: string;
  /** The still of the document has yet to catch up with an edit. */
  readonly refreshing: boolean;
  readonly isSaved: boolean;
  readonly troubles: readonly Trouble[];
  readonly conflicts: readonly Conflict[];
  /** Grows whenever something is set aside. */
  readonly setAside: number;
  /** Files that the scene names, and that its folder lacks. */
  readonly missing: readonly string[];
}

export const useEditor = create<State>(() => ({
  keeper: undefined,
  opened: 0,
  title: '',
  scene: { version: 1 },
  ids: [],
  canUndo: false,
  canRedo: false,
  typing: undefined,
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
  frame: 0,
  breakpoints: {},
  log: [],
  pulse: 0,
  problem: '',
  refreshing: false,
  notice: '',
  isSaved: true,
  troubles: [],
  conflicts: [],
  setAside: 0,
  missing: [],
}));

export const { getState: get, setState: set } = useEditor;

export function show({ project, canUndo, canRedo }: WorkingCopy, more?: Partial<State>): void {
  set({ ...project, canUndo, canRedo, ...more });
}

/** The selected actor's index in the document, or -1. */
export function selectedIndex({ ids, selected }: State = get()): number {
  return selected === undefined ? -1 : ids.indexOf(selected);
}

/** The files that lie beside the project's, whose names a new file must avoid. */
export const neighbours = (): readonly string[] => get().keeper?.neighbours ?? [];

/** It comes before anything that takes a field away, or that changes what the field is about. */
export const finishTyping = (): void => get().typing?.commit();

export function select(selected: ActorId | undefined): void {
  finishTyping();
  set({ selected, tab: undefined, reveal: undefined });
}

/** Changes the document. Changes in a row with the same `gesture`, such as typing, are undone as one. */
export function edit(change: (project: Draft<Project>) => void, gesture?: string): void {
  get().keeper?.merger.copy.edit(change, gesture);
}

/** As `edit`, if an actor is selected. */
export function editSelected(change: (scene: Draft<Scene>, index: number) => void, gesture?: string): void {
  const index = selectedIndex();
  if (index >= 0) edit(({ scene }) => change(scene, index), gesture && `${gesture} ${get().selected}`);
}

export function explain(error: unknown): string {
  const { file, line, message } = error as Error & { file?: string; line?: number };
  return file && file !== 'scene' ? `${file}:${line}: ${message}` : message;
}

export const notify = (error: unknown): void => set({ notice: explain(error) });
