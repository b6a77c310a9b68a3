import { type ReactNode, useEffect } from 'react';
import { useEditor } from '../../model/store.ts';
import { arrange, useWorkspace } from '../../model/workspace.ts';
import { Tabs } from '../controls/tabs.tsx';
import { ActorPage } from './actor-page.tsx';
import { ExercisePage } from './exercise-page.tsx';
import { ModelPage } from './model-page.tsx';
import { ScenePage } from './scene-page.tsx';

const PAGES = { Actor: ActorPage, Scene: ScenePage, Model: ModelPage, Exercise: ExercisePage };

/** To pick an actor is to ask for its fields, unless an exercise is being written or a model watched. */
const followSelection = (): (() => void) =>
  useEditor.subscribe(({ selected, mode }, old) => {
    const { page } = useWorkspace.getState();
    const isBusy = page === 'Exercise' || (page === 'Model' && mode !== 'editing');
    if (selected !== old.selected && selected !== undefined && old.keeper && !isBusy) arrange({ page: 'Actor' });
  });

export function Inspector(): ReactNode {
  const page = useWorkspace((state) => state.page);
  const Page = PAGES[page];
  useEffect(followSelection, []);
  return (
    <section className="card inspector" aria-label="Inspector">
      <Tabs names={Object.keys(PAGES) as (typeof page)[]} chosen={page} onChoose={(name) => arrange({ page: name })} />
      <div key={page} className="scroll">
        <Page />
      </div>
    </section>
  );
}
