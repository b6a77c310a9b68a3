import { type ReactNode, useRef, useState } from 'react';
import { resolveConflict } from '../model/disk.ts';
import { gallery } from '../model/gallery.ts';
import {
  deleteProject,
  download,
  embedSnippet,
  importFile,
  listProjects,
  newProject,
  route,
  shareLink,
} from '../model/projects.ts';
import { get, notify, redo, set, undo, useEditor } from '../model/store.ts';

function open(choice: string): void {
  if (choice === 'new') return newProject();
  if (choice === 'delete') return confirm(`Delete "${get().title}" from this browser?`) ? deleteProject() : undefined;
  history.pushState(null, '', `#${choice}`);
  void route();
}

export function Header(): ReactNode {
  const { id, title, past, future, unsaved } = useEditor();
  const [projects, setProjects] = useState(listProjects);
  const [copied, setCopied] = useState<[string, string]>();
  const [picker, dialog] = [useRef<HTMLInputElement>(null), useRef<HTMLDialogElement>(null)];
  const copy = (what: string, text: string): void => {
    setCopied([what, text]);
    dialog.current!.showModal();
  };
  const refresh = (): void => setProjects(listProjects());
  return (
    <header>
      <h1>stagecue</h1>
      <input
        className="title"
        aria-label="Project name"
        value={title}
        readOnly={id === 'disk'}
        onChange={({ target }) => set({ title: target.value })}
      />
      {id !== 'disk' && (
        <>
          <select
            aria-label="Open"
            value=""
            onFocus={refresh}
            onPointerDown={refresh}
            onChange={({ target }) => open(target.value)}
          >
            <option value="">Open…</option>
            <option value="new">New scene</option>
            <optgroup label="Examples">
              {Object.entries(gallery).map(([key, name]) => (
                <option key={key} value={key}>
                  {name}
                </option>
              ))}
            </optgroup>
            <optgroup label="Your projects">
              {projects.map(([key, stored]) => (
                <option
                  key={key}
                  value={`project=${key}`}
                >{`${stored.title} (${new Date(stored.saved).toLocaleString()})`}</option>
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
      <button onClick={() => download(`${title.replace(/\.json$/, '') || 'scene'}.json`, get().scene)}>Export</button>
      <button onClick={() => copy('Share link', shareLink())}>Share</button>
      <button onClick={() => copy('Embed snippet', embedSnippet())}>Embed</button>
      <span className="grow faint" role="status" aria-label="Saving">
        {unsaved || (past.length ? 'Saved' : '')}
      </span>
      <a href="#stress" target="_blank">
        Stress test
      </a>
      <button disabled={!past.length} onClick={undo}>
        Undo
      </button>
      <button disabled={!future.length} onClick={redo}>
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

export function Banners(): ReactNode {
  const { problem, notice, conflicts } = useEditor();
  return (
    <div className="banners" role="alert">
      {problem && <p className="fault">{problem}</p>}
      {Object.keys(conflicts).map((path) => (
        <p key={path} className="fault">
          <span className="grow">{path} has changed on disk, and here too. Neither has been overwritten.</span>
          <button onClick={() => resolveConflict(path, 'mine')}>Keep mine</button>
          <button onClick={() => resolveConflict(path, 'theirs')}>Take the disk's</button>
        </p>
      ))}
      {notice && (
        <p>
          <span className="grow">{notice}</span>
          <button onClick={() => set({ notice: '' })}>Dismiss</button>
        </p>
      )}
    </div>
  );
}
