import { type ReactNode, useEffect } from 'react';
import { redo, undo } from './model/history.ts';
import { startPreview } from './model/preview.ts';
import { startProjects } from './model/projects.ts';
import { startSaving } from './model/saving.ts';
import { useEditor } from './model/store.ts';
import { ActorList } from './panels/actor-list.tsx';
import { Banners } from './panels/banners.tsx';
import { Drawer } from './panels/drawer.tsx';
import { Header } from './panels/header.tsx';
import { Inspector } from './panels/inspector.tsx';
import { Layout } from './panels/layout.tsx';
import { ScriptPane } from './panels/script-pane.tsx';
import { StageView } from './panels/stage-view.tsx';
import { Transport } from './panels/transport.tsx';

/** A text field keeps its own undo. */
function onKey(event: KeyboardEvent): void {
  if (!(event.ctrlKey || event.metaKey) || (event.target as Element).closest('input, textarea, .cm-editor')) return;
  const key = event.key.toLowerCase();
  if (key !== 'z' && key !== 'y') return;
  event.preventDefault();
  (key === 'y' || event.shiftKey ? redo : undo)();
}

export function App(): ReactNode {
  const opened = useEditor((state) => state.opened);
  useEffect(() => (addEventListener('keydown', onKey), () => removeEventListener('keydown', onKey)), []);
  return (
    <>
      <Header />
      <Banners />
      <main key={opened}>
        {opened > 0 && (
          <Layout
            lists={<ActorList />}
            inspector={<Inspector />}
            stage={
              <section className="card stage" aria-label="Stage">
                <StageView />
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
  startPreview();
  startSaving();
  startProjects();
}
