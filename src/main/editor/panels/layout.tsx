// The panes. Each can be resized and folded away, and the browser remembers how they were left.
import { createRef, type ReactNode, useEffect, useState, useSyncExternalStore } from 'react';
import { Group, Panel, type PanelImperativeHandle, Separator } from 'react-resizable-panels';
import { create } from 'zustand';
import { useEditor } from '../model/store.ts';
import { useWorkspace } from '../model/workspace.ts';
import { readPreferences, writePreferences } from '../storage/preferences.ts';

/** Each one's first share of its group, and the pixels below which it folds away. */
const PANES = {
  sidebar: ['21%', 230],
  lists: ['42%', 150],
  inspector: ['58%', 100],
  middle: ['39%', 380],
  stage: ['66%', 180],
  drawer: ['34%', 100],
  script: ['40%', 280],
} as const;
type PaneName = keyof typeof PANES;

/** The panes that have a button in the header, with the part of its icon that is filled. */
const SWITCHES: [PaneName, label: string, area: string][] = [
  ['sidebar', 'lists and inspector', 'M1 1h4v12H1z'],
  ['middle', 'stage', 'M5 1h7v12H5z'],
  ['drawer', 'panels', 'M5 9h7v4H5z'],
  ['script', 'script', 'M12 1h5v12h-5z'],
];

const handles = Object.fromEntries(Object.keys(PANES).map((name) => [name, createRef<PanelImperativeHandle>()]));
const useFolded = create<Partial<Record<PaneName, boolean>>>(() => ({}));
const unfold = (...names: PaneName[]): void => names.forEach((name) => handles[name].current?.expand());

/** In a narrow window the panes lie one under another. */
const narrow = matchMedia('(max-width: 1000px)');
const onWidth = (listener: () => void): (() => void) => (
  narrow.addEventListener('change', listener),
  () => narrow.removeEventListener('change', listener)
);
const useIsNarrow = (): boolean => useSyncExternalStore(onWidth, () => narrow.matches);

function Pane({ name, children }: { name: PaneName; children: ReactNode }): ReactNode {
  const [share, least] = PANES[name];
  const isFolded = useFolded((folded) => folded[name]);
  return (
    <Panel
      id={`pane-${name}`}
      className="pane"
      panelRef={handles[name]}
      defaultSize={share}
      minSize={least}
      collapsible
      inert={isFolded}
      onResize={({ asPercentage }) => useFolded.setState({ [name]: !asPercentage })}
    >
      {children}
    </Panel>
  );
}

function Split({ name, children }: { name: string; children: ReactNode }): ReactNode {
  const [remembered] = useState(() => readPreferences().layouts[name]);
  return (
    <Group
      orientation={name === 'columns' ? 'horizontal' : 'vertical'}
      defaultLayout={remembered}
      onLayoutChanged={(layout) => writePreferences({ layouts: { ...readPreferences().layouts, [name]: layout } })}
    >
      {children}
    </Group>
  );
}

const divider = (between: string): ReactNode => <Separator className="divider" aria-label={`Between ${between}`} />;

export function PaneSwitches(): ReactNode {
  const folded = useFolded();
  if (useIsNarrow()) return null;
  return (
    <div className="switches" role="group" aria-label="Panes">
      {SWITCHES.map(([name, label, area]) => (
        <button
          key={name}
          aria-label={`Show the ${label}`}
          title={`${folded[name] ? 'Show' : 'Hide'} the ${label}`}
          aria-pressed={!folded[name]}
          onClick={() => handles[name].current?.[folded[name] ? 'expand' : 'collapse']()}
        >
          <svg viewBox="0 0 18 14" aria-hidden>
            <path d="M1 1h16v12H1z" fill="none" />
            <path d={area} fill={folded[name] ? 'none' : 'currentColor'} />
          </svg>
        </button>
      ))}
    </div>
  );
}

/** A pane opens when it is asked to show something. */
function unfoldWhenWanted(): () => void {
  const ends = [
    useEditor.subscribe((state, old) => {
      if (state.panel !== old.panel) unfold('middle', 'drawer');
      if (state.tab !== undefined && (state.tab !== old.tab || state.reveal !== old.reveal)) unfold('script');
    }),
    useWorkspace.subscribe((state, old) => state.list !== old.list && unfold('sidebar', 'lists')),
  ];
  return () => ends.forEach((end) => end());
}

type Contents = Record<'lists' | 'inspector' | 'stage' | 'drawer' | 'script', ReactNode>;

export function Layout({ lists, inspector, stage, drawer, script }: Contents): ReactNode {
  useEffect(unfoldWhenWanted, []);
  if (useIsNarrow())
    return (
      <div className="stack">
        {stage}
        {script}
        {drawer}
        {lists}
        {inspector}
      </div>
    );
  return (
    <Split name="columns">
      <Pane name="sidebar">
        <Split name="sidebar">
          <Pane name="lists">{lists}</Pane>
          {divider('the lists and the inspector')}
          <Pane name="inspector">{inspector}</Pane>
        </Split>
      </Pane>
      {divider('the lists and the stage')}
      <Pane name="middle">
        <Split name="middle">
          <Pane name="stage">{stage}</Pane>
          {divider('the stage and the panels')}
          <Pane name="drawer">{drawer}</Pane>
        </Split>
      </Pane>
      {divider('the stage and the script')}
      <Pane name="script">{script}</Pane>
    </Split>
  );
}
