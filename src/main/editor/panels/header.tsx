import { type ReactNode, useEffect, useRef, useState } from 'react';
import { gallery } from '../model/gallery.ts';
import { redo, undo } from '../model/history.ts';
import { deleteProject, importFile, listProjects, newProject, route, servesFolder } from '../model/projects.ts';
import { edit, get, notify, type State, useEditor } from '../model/store.ts';
import { BrowserKeeper } from '../storage/browser-keeper.ts';
import type { Listed } from '../storage/stored-projects.ts';
import { PaneSwitches } from './layout.tsx';
import { SetAsideList } from './set-aside-list.tsx';
import { Sharing } from './sharing.tsx';

function savingStatus({ troubles, conflicts, typing, isSaved, canUndo, canRedo }: State): string {
  if (troubles.length || conflicts.length) return 'Not saved';
  return typing ? 'Editing…' : !isSaved ? 'Saving…' : canUndo || canRedo ? 'Saved' : '';
}

function open(choice: string): void {
  if (choice === 'new') return newProject();
  if (choice === 'delete')
    return confirm(`Delete "${get().title}" from this browser?`) ? void deleteProject().catch(notify) : undefined;
  history.pushState(null, '', `#${choice}`);
  void route();
}

export function Header(): ReactNode {
  const { keeper, title, canUndo, canRedo } = useEditor();
  const status = useEditor(savingStatus);
  const isInBrowser = keeper instanceof BrowserKeeper;
  const [projects, setProjects] = useState<Listed[]>([]);
  const picker = useRef<HTMLInputElement>(null);
  const refresh = (): void => void listProjects().then(setProjects);
  useEffect(refresh, [keeper]);
  return (
    <header>
      <h1>stagecue</h1>
      <input
        className="title"
        aria-label="Project name"
        data-edits-document
        value={title}
        readOnly={!isInBrowser}
        onChange={({ target }) => edit((project) => (project.title = target.value), 'title')}
      />
      {(isInBrowser || !servesFolder) && (
        <>
          <select
            aria-label="Open"
            value=""
            onFocus={refresh}
            onPointerEnter={refresh}
            onChange={({ target }) => open(target.value)}
          >
            <option value="">Open…</option>
            {servesFolder && <option value="folder">The folder on disk</option>}
            <option value="new">New scene</option>
            <optgroup label="Examples">
              {Object.entries(gallery).map(([key, name]) => (
                <option key={key} value={key}>
                  {name}
                </option>
              ))}
            </optgroup>
            <optgroup label="Your projects">
              {projects.map(({ id, title: name, saved }) => (
                <option key={id} value={`project=${id}`}>{`${name} (${new Date(saved).toLocaleString()})`}</option>
              ))}
              <option value="delete">Delete this project…</option>
            </optgroup>
          </select>
          <button onClick={() => picker.current!.click()}>Import</button>
          <input
            ref={picker}
            hidden
            type="file"
            aria-label="Project to import"
            accept=".json"
            onChange={({ target }) =>
              target.files?.[0] &&
              void importFile(target.files[0])
                .catch(notify)
                .finally(() => (target.value = ''))
            }
          />
        </>
      )}
      <Sharing />
      <span className={status === 'Not saved' ? 'grow fault' : 'grow faint'} role="status" aria-label="Saving">
        {status}
      </span>
      <SetAsideList />
      <PaneSwitches />
      <a href="#stress" target="_blank">
        Stress test
      </a>
      <button disabled={!canUndo} onClick={undo}>
        Undo
      </button>
      <button disabled={!canRedo} onClick={redo}>
        Redo
      </button>
    </header>
  );
}
