import type { ReactNode } from 'react';
import { languageOf, type Script } from '../../../shared/actor-spec.ts';
import { mediaType } from '../../../shared/media-type.ts';
import { addModule, addScript, addSetup, copyScript } from '../document/file-edits.ts';
import { isTiledMap } from '../document/file-kinds.ts';
import { actorsRunning, nameOf, scriptsOf } from '../document/project.ts';
import { detach, placeOf, write } from '../model/script-edits.ts';
import { edit, editSelected, neighbours, selectedIndex, set, useEditor } from '../model/store.ts';
import { Code } from './code-view.tsx';
import { AtlasBar, MapBar, MediaView } from './files/media-view.tsx';

const MOST_NAMES = 3;

const bringIntoView = (tab: HTMLElement | null): void => tab?.scrollIntoView({ block: 'nearest', inline: 'nearest' });

/** A scene with no actors of its own opens on its setup script. */
const firstOf = (files: readonly string[], setup: unknown): string | undefined =>
  files.find((path) => [setup].flat().includes(path)) ?? files[0];

function addFile(choice: string): void {
  const [kind, language] = choice.split('.') as [string, Script['language']];
  let tab: string | undefined;
  if (kind === 'script') editSelected((scene, index) => (tab = addScript(scene, neighbours(), index, language)));
  else if (kind === 'setup') edit(({ scene }) => (tab = addSetup(scene, neighbours(), language)));
  else edit(({ scene }) => (tab = addModule(scene, neighbours(), language)));
  set({ tab, reveal: { line: 1, isNew: true } });
}

function makeCopy(file: string): void {
  let tab = file;
  editSelected((scene, index) => (tab = copyScript(scene, neighbours(), index, placeOf(file))));
  set({ tab });
}

function Sharing({ file }: { file: string }): ReactNode {
  const [scene, selected] = [useEditor((state) => state.scene), useEditor(selectedIndex)];
  const others = actorsRunning(scene, file).filter((index) => index !== selected);
  if (!others.length) return null;
  const names = others.slice(0, MOST_NAMES).map((index) => nameOf(scene, index));
  const more = others.length > MOST_NAMES ? ` and ${others.length - MOST_NAMES} more` : '';
  return (
    <div className="bar sharing">
      <span className="grow">{`This file is shared with ${names.join(', ')}${more}.`}</span>
      <button title="Give this actor a file of its own" onClick={() => makeCopy(file)}>
        Make a copy
      </button>
    </div>
  );
}

function Missing({ file }: { file: string }): ReactNode {
  return (
    <div className="empty">
      <p>{`${file} is missing.`}</p>
      <div className="bar">
        <button onClick={() => write(file, '')}>Create it</button>
        <button onClick={() => detach(file)}>Detach</button>
      </div>
    </div>
  );
}

/** The selected actor's scripts, and the files that are no actor's own. */
export function ScriptPane(): ReactNode {
  const [scene, selected, tab] = [
    useEditor((state) => state.scene),
    useEditor((state) => state.selected),
    useEditor((state) => state.tab),
  ];
  const index = useEditor(selectedIndex);
  const hasActor = index >= 0;
  const own = scriptsOf(scene, index);
  const actorsOwn = new Set(scene.actors?.flatMap(({ script }) => script ?? []));
  const others = Object.keys(scene.files ?? {}).filter(
    (path) => path === tab || ((languageOf(path) || scene.components?.includes(path)) && !actorsOwn.has(path)),
  );
  const files = [...new Set([...own.map(({ name }) => name), ...others])];
  const file =
    tab !== undefined && files.includes(tab)
      ? tab
      : (own[0]?.name ?? (scene.actors?.length ? undefined : firstOf(others, scene.setup)));
  const script = own.find(({ name }) => name === file);
  const text = script ? script.source : scene.files?.[file];
  return (
    <section className="card script" aria-label="Script">
      <div className="bar tabs">
        <div className="grow tabs-scroll">
          {files.map((name) => (
            <button
              key={name}
              ref={name === file ? bringIntoView : undefined}
              title={name}
              aria-pressed={name === file}
              onClick={() => set({ tab: name, reveal: undefined })}
            >
              {name.replace(/^.*\//, '')}
            </button>
          ))}
        </div>
        <select aria-label="Add a file" value="" onChange={({ target }) => addFile(target.value)}>
          <option value="">Add…</option>
          <option value="script.lua" disabled={!hasActor}>
            Lua script
          </option>
          <option value="script.js" disabled={!hasActor}>
            JavaScript script
          </option>
          <option value="script.ts" disabled={!hasActor}>
            TypeScript script
          </option>
          <option value="module.lua">Lua module</option>
          <option value="module.js">JavaScript module</option>
          <option value="module.ts">TypeScript module</option>
          <option value="setup.lua">Lua setup script</option>
          <option value="setup.js">JavaScript setup script</option>
        </select>
      </div>
      {file === undefined ? (
        <div className="empty">
          <p>{hasActor ? `${nameOf(scene, index)} has no script yet.` : 'Click an actor to edit its script.'}</p>
          <div className="bar" hidden={!hasActor}>
            <button onClick={() => addFile('script.lua')}>Write one in Lua</button>
            <button onClick={() => addFile('script.js')}>Write one in JavaScript</button>
          </div>
        </div>
      ) : text === undefined ? (
        <Missing file={file} />
      ) : !script && mediaType(file) ? (
        <MediaView key={file} path={file} />
      ) : (
        <>
          {isTiledMap(file) && <MapBar path={file} />}
          <AtlasBar path={file} />
          {script?.isFile && <Sharing file={file} />}
          <Code key={`${selected} ${file}`} file={file} text={text} isOwn={!!script} />
        </>
      )}
    </section>
  );
}
