import { type ReactNode, useRef, useState } from 'react';
import { embedSnippet, exportProject, shareLink } from '../model/exports.ts';
import { gallery } from '../model/gallery.ts';
import { redo, undo } from '../model/history.ts';
import { deleteProject, importFile, listProjects, newProject, route, servesFolder } from '../model/projects.ts';
import { edit, get, notify, set, type State, useEditor } from '../model/store.ts';
import { BrowserKeeper } from '../storage/browser-keeper.ts';
import { PaneSwitches } from './layout.tsx';
import { SetAsideList } from './set-aside-list.tsx';

function savingStatus({ troubles, conflicts, typing, isSaved, canUndo, canRedo }: State): string {
  if (troubles.length || conflicts.length) return 'Not saved';
  return typing ? 'Editing…' : !isSaved ? 'Saving…' : canUndo || canRedo ? 'Saved' : '';
}

function open(choice: string): void {
  if (choice === 'new') return newProject();
  if (choice === 'delete') return confirm(`Delete "${get().title}" from this browser?`) ? deleteProject() : undefined;
  history.pushState(null, '', `#${choice}`);
  void route();
}

export function Header(): ReactNode {
  const { keeper, title, canUndo, canRedo } = useEditor();
  const status = useEditor(savingStatus);
  const isInBrowser = keeper instanceof BrowserKeeper;
  const [projects, setProjects] = useState(listProjects);
  const [copied, setCopied] = useState<[string, string]>();
  const [picker, dialog] = [useRef<HTMLInputElement>(null), useRef<HTMLDialogElement>(null)];
  const copy = (what: string, making: Promise<string>): void =>
    void making.then((text) => {
      setCopied([what, text]);
      dialog.current!.showModal();
    }, notify);
  const refresh = (): void => setProjects(listProjects());
  return (
    <header>
      <h1>stagecue</h1>
      <input
        className="title"
        aria-label="Project name"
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
            onPointerDown={refresh}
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
      <button onClick={() => void exportProject()}>Export</button>
      <button onClick={() => copy('Share link', shareLink())}>Share</button>
      <button onClick={() => copy('Embed snippet', embedSnippet())}>Embed</button>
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
      <dialog ref={dialog} aria-label={copied?.[0] ?? 'Copy'}>
        <h2>{copied?.[0]}</h2>
        <textarea
          readOnly
          aria-label={copied?.[0] ?? 'Text'}
          value={copied?.[1] ?? ''}
          onFocus={({ target }) => target.select()}
        />
        <form method="dialog" className="bar">
          <button
            className="primary"
            onClick={() =>
              navigator.clipboard.writeText(copied![1]).then(() => set({ notice: `${copied![0]} copied.` }), notify)
            }
          >
            Copy
          </button>
          <button>Close</button>
        </form>
      </dialog>
    </header>
  );
}
