import type { ReactNode } from 'react';
import { forgetTrial } from './model/exercise-actions.ts';
import { startKeys } from './model/keys.ts';
import { startPreview } from './model/preview.ts';
import { startProjects } from './model/projects.ts';
import { startReports } from './model/reports.ts';
import { startSaving } from './model/saving.ts';
import { startSession } from './model/session.ts';
import { useEditor } from './model/store.ts';
import { Banners } from './panels/banners.tsx';
import { focusStage } from './panels/canvas/focus.ts';
import { StageView } from './panels/canvas/stage-view.tsx';
import { startCharts } from './panels/charts.tsx';
import { Drawer } from './panels/drawer.tsx';
import { startDrops } from './panels/files/drops.ts';
import { Header } from './panels/header.tsx';
import { Inspector } from './panels/inspector/inspector.tsx';
import { Layout } from './panels/layout.tsx';
import { Lists } from './panels/lists/lists.tsx';
import { ScriptPane } from './panels/script-pane.tsx';
import { StageNotice } from './panels/stage-notice.tsx';
import { Transport } from './panels/transport.tsx';

export function App(): ReactNode {
  const opened = useEditor((state) => state.opened);
  return (
    <>
      <Header />
      <Banners />
      <main key={opened}>
        {opened > 0 && (
          <Layout
            lists={<Lists />}
            inspector={<Inspector />}
            stage={
              <section className="card stage" aria-label="Stage">
                <StageView />
                <StageNotice />
                <Transport />
              </section>
            }
            drawer={<Drawer />}
            script={<ScriptPane />}
          />
        )}
      </main>
    </>
  );
}

export function startEditor(): void {
  startSession();
  startPreview();
  startSaving();
  startKeys();
  startDrops();
  startCharts();
  startReports();
  useEditor.subscribe((state, old) => {
    if (state.opened !== old.opened) forgetTrial();
    // An example plays by itself, and then has the keys unless the user has gone on to something else.
    const isIdle = document.activeElement?.matches('body, header select');
    if (state.mode === 'playing' && old.mode === 'editing' && isIdle) requestAnimationFrame(focusStage);
  });
  startProjects();
}
