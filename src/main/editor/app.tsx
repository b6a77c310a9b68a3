import { type ReactNode, useEffect } from 'react';
import { startDisk } from './model/disk.ts';
import { startPreview } from './model/preview.ts';
import { route, startAutosave } from './model/projects.ts';
import { redo, undo, useEditor } from './model/store.ts';
import { ActorList } from './panels/actor-list.tsx';
import { Drawer } from './panels/drawer.tsx';
import { Banners, Header } from './panels/header.tsx';
import { Inspector } from './panels/inspector.tsx';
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
  const id = useEditor((state) => state.id);
  useEffect(() => (addEventListener('keydown', onKey), () => removeEventListener('keydown', onKey)), []);
  return (
    <>
      <Header />
      <Banners />
      <main key={id} hidden={!id}>
        <ActorList />
        <div className="column">
          <section className="card stage" aria-label="Stage">
            <StageView />
            <Transport />
          </section>
          <Drawer />
        </div>
        <div className="column">
          <ScriptPane />
          <Inspector />
        </div>
      </main>
    </>
  );
}

export function startEditor(): void {
  startPreview();
  startAutosave();
  void (document.documentElement.hasAttribute('data-disk') ? startDisk() : route());
}
