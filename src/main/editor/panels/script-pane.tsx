import { Prec } from '@codemirror/state';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { languageOf } from '../../../shared/actor-spec.ts';
import { CodeEditor } from '../../code/code-editor.ts';
import type { Fault } from '../../index.ts';
import { addFile, nameOf, scriptsOf, writeText } from '../model/document.ts';
import { act, applyFile, liveActor, session, syncBreakpoints } from '../model/session.ts';
import { edit, get, set, useEditor } from '../model/store.ts';
import { checkSyntax } from '../model/syntax-check.ts';
import { breakpointGutter, hoverHelp, toggleBreakpoint } from './code-help.ts';

const CHECK_AFTER_MS = 350;

function addScript(language: string): void {
  const { selected } = get();
  edit((scene) => {
    const file = addFile(
      scene,
      nameOf(scene, selected!),
      `.${language}`,
      language === 'lua' ? 'move(100)\nturn(90)\n' : 'move(100);\nturn(90);\n',
    );
    const spec = scene.actors![selected!];
    spec.script = spec.script ? [...[spec.script].flat(), file] : file;
  });
  set({ tab: scriptsOf(get().scene, selected!).at(-1)!.name });
}

function addModule(language: string): void {
  let tab = '';
  edit((scene) =>
    (scene.modules ??= []).push(
      (tab = addFile(scene, 'module', `.${language}`, language === 'lua' ? 'return {}\n' : 'export {};\n')),
    ),
  );
  set({ tab });
}

function detach(file: string): void {
  const { scene, selected } = get();
  const at = scriptsOf(scene, selected!).findIndex(({ name }) => name === file);
  edit(({ actors }) => (actors![selected!].script = [actors![selected!].script ?? []].flat().toSpliced(at, 1)));
}

function Code({ file, text, isOwn }: { file: string; text: string; isOwn: boolean }): ReactNode {
  const { reveal, log, stop } = useEditor();
  const holder = useRef<HTMLDivElement>(null);
  const editor = useRef<CodeEditor>(undefined);
  const [problem, setProblem] = useState<Pick<Fault, 'line' | 'message'>>();
  const run = (): void => void applyFile(file).then(() => setProblem(undefined), setProblem);
  const actor = liveActor();
  const fault = actor?.state === 'failed' ? log.findLast((line) => line.isFault && line.file === file) : undefined;
  const shown = problem ?? (fault && { line: fault.line!, message: fault.text });

  useEffect(() => {
    const onBreakpoints = (lines: number[]): void => {
      set(({ breakpoints }) => ({ breakpoints: { ...breakpoints, [file]: lines } }));
      syncBreakpoints();
    };
    const own = (editor.current = new CodeEditor(holder.current!, {
      language: languageOf(file) ?? 'js',
      text,
      label: `Text of ${file}`,
      onRun: run,
      onChange: (source) => edit((scene) => writeText(scene, get().selected, file, source), `type ${file}`),
      extensions: languageOf(file)
        ? [hoverHelp, Prec.high(breakpointGutter(get().breakpoints[file] ?? [], onBreakpoints))]
        : [],
    }));
    return () => own.dispose();
  }, []);
  useEffect(() => {
    if (editor.current!.text !== text) editor.current!.text = text;
    let current = true;
    const timer = setTimeout(
      () => void checkSyntax(file, text).then((found) => current && setProblem(found)),
      CHECK_AFTER_MS,
    );
    return () => ((current = false), clearTimeout(timer));
  }, [text]);
  useEffect(() => editor.current!.markFault(shown?.line ?? 0, false), [shown?.line, shown?.message, problem]);
  useEffect(() => {
    const { view } = editor.current!;
    if (reveal)
      view.dispatch({
        selection: { anchor: view.state.doc.line(Math.min(reveal.line, view.state.doc.lines)).from },
        scrollIntoView: true,
      });
    if (reveal && !stop) view.focus();
  }, [reveal]);
  useEffect(() => {
    const place =
      actor && (actor.state === 'running' || actor.state === 'paused') ? session.debug?.lineOf(actor) : undefined;
    const isAsRun = actor?.scripts.every(({ name, source }) => name !== file || source === text);
    editor.current!.markRunning(place?.file === file && isAsRun ? place.line : 0);
  });

  const isLive = actor?.state === 'running' || actor?.state === 'paused';
  return (
    <>
      <div ref={holder} className="code" />
      <p className="fault message" role="status" aria-label="Script error">
        {shown && `${shown.line ? `Line ${shown.line}: ` : ''}${shown.message}`}
      </p>
      <div className="bar controls" role="group" aria-label="This script">
        <button className="primary" title="Ctrl+Enter" onClick={run}>
          {isOwn ? 'Run' : 'Reload'}
        </button>
        {isOwn && (
          <button
            disabled={!isLive}
            onClick={() => void act(actor, { kind: actor!.state === 'paused' ? 'resume' : 'pause' })}
          >
            {actor?.state === 'paused' ? 'Resume' : 'Pause'}
          </button>
        )}
        {isOwn && (
          <button disabled={!isLive} onClick={() => void act(actor, { kind: 'stop' })}>
            Stop
          </button>
        )}
        {languageOf(file) && (
          <button title="F9" onClick={() => toggleBreakpoint(editor.current!.view)}>
            Breakpoint
          </button>
        )}
        {isOwn && (
          <button title="Take this script from the actor. A file is kept." onClick={() => detach(file)}>
            Detach
          </button>
        )}
        <span className="grow faint">{isOwn && actor && (isLive ? actor.activity : actor.state)}</span>
      </div>
    </>
  );
}

/** The selected actor's scripts, and the files that are no actor's own. */
export function ScriptPane(): ReactNode {
  const [scene, selected, tab] = [
    useEditor((state) => state.scene),
    useEditor((state) => state.selected),
    useEditor((state) => state.tab),
  ];
  const hasActor = !!scene.actors?.[selected ?? -1];
  const own = hasActor ? scriptsOf(scene, selected!) : [];
  const actorsOwn = new Set(scene.actors?.flatMap(({ script }) => script ?? []));
  const others = Object.keys(scene.files ?? {}).filter(
    (path) => (languageOf(path) || scene.components?.includes(path)) && (!actorsOwn.has(path) || path === tab),
  );
  const files = [...new Set([...own.map(({ name }) => name), ...others])];
  const file = tab !== undefined && files.includes(tab) ? tab : own[0]?.name;
  const script = own.find(({ name }) => name === file);
  const onAdd = (choice: string): void => (choice.startsWith('script') ? addScript : addModule)(choice.split('.')[1]);
  return (
    <section className="card script" aria-label="Script">
      <div className="bar tabs">
        <div className="grow tabs-scroll">
          {files.map((name) => (
            <button key={name} aria-pressed={name === file} onClick={() => set({ tab: name, reveal: undefined })}>
              {name.replace(/^.*\//, '')}
            </button>
          ))}
        </div>
        <select aria-label="Add a file" value="" onChange={({ target }) => onAdd(target.value)}>
          <option value="">Add…</option>
          <option value="script.lua" disabled={!hasActor}>
            Lua script
          </option>
          <option value="script.js" disabled={!hasActor}>
            JavaScript script
          </option>
          <option value="module.lua">Lua module</option>
          <option value="module.js">JavaScript module</option>
        </select>
      </div>
      {file === undefined ? (
        <p className="empty">
          {hasActor ? 'This actor has no script. Choose Add… to give it one.' : 'Click an actor to edit its script.'}
        </p>
      ) : (
        <Code key={`${selected} ${file}`} file={file} text={script?.source ?? scene.files![file]} isOwn={!!script} />
      )}
    </section>
  );
}
