import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { getField } from '../../../../shared/values/values.ts';
import { fileKinds, isPicture, kindsIn } from '../../document/file-kinds.ts';
import { acceptedEndings, addFiles, deleteFile, renameFile } from '../../model/file-actions.ts';
import { showPlace } from '../../model/reports.ts';
import { neighbours, notify, useEditor } from '../../model/store.ts';
import { Entry } from '../controls/fields.tsx';

function Renaming({ path, onEnd }: { path: string; onEnd: () => void }): ReactNode {
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const input = holder.current!.querySelector('input')!;
    input.focus();
    input.setSelectionRange(path.lastIndexOf('/') + 1, path.lastIndexOf('.'));
  }, []);
  // A name that was refused stays, to be mended.
  const leave = (): void => void (holder.current?.querySelector(':invalid') ?? onEnd());
  return (
    <div
      ref={holder}
      className="adding"
      onBlur={leave}
      onKeyDown={({ key }) => (key === 'Enter' || key === 'Escape') && leave()}
    >
      <Entry label={`New name of ${path}`} value={path} onCommit={(text) => renameFile(path, text)} />
    </div>
  );
}

export function FileList(): ReactNode {
  const [scene, tab] = [useEditor((state) => state.scene), useEditor((state) => state.tab)];
  const [renaming, setRenaming] = useState<string>();
  const picker = useRef<HTMLInputElement>(null);
  const paths = Object.keys(scene.files ?? {}).sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
  const kindOf = kindsIn(scene);
  const groups = fileKinds.map((kind) => [kind, paths.filter((path) => kindOf(path) === kind)] as const);
  const chosen = tab !== undefined && paths.includes(tab) ? tab : undefined;
  const unused = neighbours().filter((path) => isPicture(path) && !paths.includes(path)).length;
  const onKeyDown = ({ key }: KeyboardEvent, path: string): void => {
    if (key === 'F2') setRenaming(path);
    if (key === 'Delete') deleteFile(path);
  };
  return (
    <section className="page" aria-label="Files">
      <div className="bar">
        <button className="grow" onClick={() => picker.current!.click()}>
          Add files…
        </button>
        <input
          ref={picker}
          hidden
          multiple
          type="file"
          aria-label="Files to add"
          accept={acceptedEndings.map((ending) => `.${ending}`).join()}
          onChange={({ target }) =>
            void addFiles([...target.files!])
              .catch(notify)
              .finally(() => (target.value = ''))
          }
        />
        <button disabled={!chosen} title="F2" onClick={() => setRenaming(chosen)}>
          Rename
        </button>
        <button disabled={!chosen} onClick={() => deleteFile(chosen!)}>
          Delete
        </button>
      </div>
      <div className="list">
        {groups
          .filter(([, own]) => own.length)
          .map(([kind, own]) => (
            <div key={kind} role="group" aria-label={kind}>
              <h2>{kind}</h2>
              {own.map((path) =>
                path === renaming ? (
                  <Renaming key={path} path={path} onEnd={() => setRenaming(undefined)} />
                ) : (
                  <button
                    key={path}
                    className="file"
                    aria-current={path === chosen}
                    onClick={() => showPlace({ file: path })}
                    onDoubleClick={() => setRenaming(path)}
                    onKeyDown={(event) => onKeyDown(event, path)}
                  >
                    {isPicture(path) && <img src={getField(scene.files, path)} alt="" />}
                    {path}
                  </button>
                ),
              )}
            </div>
          ))}
        <p className="hint">
          Drop or paste pictures, sounds, sheets, maps and scripts anywhere in the editor.
          {unused > 0 && " The folder's other pictures are under Sprite, in the inspector."}
        </p>
      </div>
    </section>
  );
}
