import { Prec, Transaction } from '@codemirror/state';
import type { EditorView } from '@codemirror/view';
import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { languageOf, scriptLanguageOf } from '../../../shared/actor-spec.ts';
import { plainText } from '../../../shared/paths.ts';
import { CodeEditor } from '../../code/code-editor.ts';
import type { ScriptContext } from '../../code/vocabulary.ts';
import type { Fault } from '../../index.ts';
import { hunksBetween } from '../document/merge-text.ts';
import { actorAt } from '../model/live-actors.ts';
import { detach, write } from '../model/script-edits.ts';
import { act, applyFile, liveActor, session, syncBreakpoints } from '../model/session.ts';
import { get, selectedIndex, set, useEditor } from '../model/store.ts';
import { checkSyntax } from '../model/syntax-check.ts';
import { codeAids } from './code-aids.ts';
import { breakpointGutter, toggleBreakpoint } from './code-help.ts';

const CHECK_AFTER_MS = 350;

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

export function Code({ file, text, isOwn }: { file: string; text: string; isOwn: boolean }): ReactNode {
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
    const context = (): ScriptContext => ({
      stage: get().stage,
      actor: isOwn ? actorAt(get().stage, get().scene, selectedIndex()) : undefined,
    });
    const own = (editor.current = new CodeEditor(holder.current!, {
      language: scriptLanguageOf(file) ?? 'js',
      text,
      label: `Text of ${file}`,
      onRun: run,
      context,
      onChange: (source) => source !== documentText.current && write(file, (documentText.current = source)),
      checks: languageOf(file) ? 'always' : 'never',
      extensions: [
        codeAids(file, context),
        languageOf(file) ? Prec.high(breakpointGutter(get().breakpoints[file] ?? [], onBreakpoints)) : [],
      ],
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
