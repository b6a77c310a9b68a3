import { Prec, Transaction } from '@codemirror/state';
import type { EditorView } from '@codemirror/view';
import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { languageOf, type Script, scriptLanguageOf } from '../../../shared/actor-spec.ts';
import { plainText } from '../../../shared/paths.ts';
import { CodeEditor } from '../../code/code-editor.ts';
import type { Fault } from '../../index.ts';
import { addModule, addScript, copyScript, writeText } from '../document/file-edits.ts';
import { hunksBetween } from '../document/merge-text.ts';
import { actorsRunning, nameOf, scriptsOf } from '../document/project.ts';
import { actorAt } from '../model/live-actors.ts';
import { act, applyFile, liveActor, session, syncBreakpoints } from '../model/session.ts';
import { edit, editSelected, get, neighbours, selectedIndex, set, useEditor } from '../model/store.ts';
import { checkSyntax } from '../model/syntax-check.ts';
import { breakpointGutter, hoverHelp, toggleBreakpoint } from './code-help.ts';

const CHECK_AFTER_MS = 350;
const MOST_NAMES = 3;

function addFile(choice: string): void {
  const [kind, language] = choice.split('.') as [string, Script['language']];
  let tab: string | undefined;
  if (kind === 'script') editSelected((scene, index) => (tab = addScript(scene, neighbours(), index, language)));
  else edit(({ scene }) => (tab = addModule(scene, neighbours(), language)));
  set({ tab });
}

const placeOf = (file: string): number =>
  scriptsOf(get().scene, selectedIndex()).findIndex(({ name }) => name === file);

function detach(file: string): void {
  const at = placeOf(file);
  editSelected(({ actors }, index) => (actors![index].script = [actors![index].script ?? []].flat().toSpliced(at, 1)));
}

function makeCopy(file: string): void {
  let tab = file;
  editSelected((scene, index) => (tab = copyScript(scene, neighbours(), index, placeOf(file))));
  set({ tab });
}

const write = (file: string, source: string): void =>
  edit(({ scene }) => writeText(scene, selectedIndex(), file, source), `type ${file} ${get().selected}`);

/** Takes a text that was not typed here. The cursor stays where it is, and the field's own undo leaves the change alone. */
function receive(view: EditorView, text: string): void {
  const lines = view.state.doc.toString().split(/(?<=\n)/);
  const starts = [0];
  for (const line of lines) starts.push(starts.at(-1)! + line.length);
  const changes = hunksBetween(lines, text.split(/(?<=\n)/)).map(({ from, to, items }) => ({
    from: starts[from],
    to: starts[to],
    insert: items.join(''),
  }));
  if (changes.length) view.dispatch({ changes, annotations: Transaction.addToHistory.of(false) });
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

function Code({ file, text, isOwn }: { file: string; text: string; isOwn: boolean }): ReactNode {
  const { reveal, log, stop } = useEditor();
  const lua = useEditor((state) => state.scene.lua);
  const holder = useRef<HTMLDivElement>(null);
  const editor = useRef<CodeEditor>(undefined);
  const documentText = useRef(text);
  const [problem, setProblem] = useState<Pick<Fault, 'line' | 'message'>>();
  const run = (): void => void applyFile(file).then(() => setProblem(undefined), setProblem);
  const actor = liveActor();
  const fault =
    actor?.state === 'failed' ? log.findLast((line) => line.kind === 'fault' && line.file === file) : undefined;
  const shown = problem ?? (fault && { line: fault.line!, message: fault.text });

  useLayoutEffect(() => {
    const onBreakpoints = (lines: number[]): void => {
      set(({ breakpoints }) => ({ breakpoints: { ...breakpoints, [file]: lines } }));
      syncBreakpoints();
    };
    const own = (editor.current = new CodeEditor(holder.current!, {
      language: scriptLanguageOf(file) ?? 'js',
      text,
      label: `Text of ${file}`,
      onRun: run,
      context: () => ({
        stage: get().stage,
        actor: isOwn ? actorAt(get().stage, get().scene, selectedIndex()) : undefined,
      }),
      onChange: (source) => source !== documentText.current && write(file, (documentText.current = source)),
      checks: languageOf(file) ? 'always' : 'never',
      extensions: languageOf(file)
        ? [hoverHelp, Prec.high(breakpointGutter(get().breakpoints[file] ?? [], onBreakpoints))]
        : [],
    }));
    return () => own.dispose();
  }, []);
  // This comes before the next key can be typed into a text that is out of date.
  useLayoutEffect(() => {
    documentText.current = plainText(text);
    receive(editor.current!.view, documentText.current);
  }, [text]);
  useEffect(() => {
    let current = true;
    const timer = setTimeout(
      () => void checkSyntax(file, text, lua).then((found) => current && setProblem(found)),
      CHECK_AFTER_MS,
    );
    return () => ((current = false), clearTimeout(timer));
  }, [text, lua]);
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
  const index = useEditor(selectedIndex);
  const hasActor = index >= 0;
  const own = scriptsOf(scene, index);
  const actorsOwn = new Set(scene.actors?.flatMap(({ script }) => script ?? []));
  const others = Object.keys(scene.files ?? {}).filter(
    (path) => (languageOf(path) || scene.components?.includes(path)) && (!actorsOwn.has(path) || path === tab),
  );
  const files = [...new Set([...own.map(({ name }) => name), ...others])];
  const file = tab !== undefined && files.includes(tab) ? tab : own[0]?.name;
  const script = own.find(({ name }) => name === file);
  const text = script ? script.source : scene.files?.[file];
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
        </select>
      </div>
      {file === undefined ? (
        <p className="empty">
          {hasActor ? 'This actor has no script. Choose Add… to give it one.' : 'Click an actor to edit its script.'}
        </p>
      ) : text === undefined ? (
        <Missing file={file} />
      ) : (
        <>
          {script?.isFile && <Sharing file={file} />}
          <Code key={`${selected} ${file}`} file={file} text={text} isOwn={!!script} />
        </>
      )}
    </section>
  );
}
