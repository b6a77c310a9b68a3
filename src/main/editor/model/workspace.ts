// What the editor shows around the document: which list, which page of the inspector, and the latest report.
import { create } from 'zustand';
import type { StageOptions } from '../../index.ts';
import type { Mention } from '../document/mentions.ts';
import { readPreferences } from '../storage/preferences.ts';

/** What an edit has affected, with a step that may follow from it. */
export interface Report {
  readonly text: string;
  readonly facts?: readonly string[];
  readonly mentions?: readonly Mention[];
  /** With `chooses`, each mention has a box to tick, and `act` is given those that are ticked. */
  readonly offer?: {
    readonly label: string;
    readonly chooses?: boolean;
    readonly act: (chosen: readonly Mention[]) => void;
  };
}

interface Workspace {
  readonly list: 'Actors' | 'Files' | 'Search';
  readonly page: 'Actor' | 'Scene' | 'Model' | 'Exercise';
  /** What all files are being searched for. */
  readonly sought: string;
  readonly report: Report | undefined;
  readonly descendants: number | undefined;
}

export const useWorkspace = create<Workspace>(() => ({
  list: 'Actors',
  page: 'Actor',
  sought: '',
  report: undefined,
  descendants: readPreferences().descendants,
}));

export const { setState: arrange } = useWorkspace;

/** The limits that the user has set, for every stage that the editor loads. */
export const stageLimits = (): StageOptions['limits'] => ({ descendants: useWorkspace.getState().descendants });
