import { redoDepth, selectAll, undoDepth } from '@codemirror/commands';
import { EditorState, Prec, Transaction } from '@codemirror/state';
import { type EditorView, keymap } from '@codemirror/view';
import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { languageOf, scriptLanguageOf } from '../../../shared/actor-spec.ts';
import { plainText } from '../../../shared/paths.ts';
import { CodeEditor } from '../../code/code-editor.ts';
import type { ScriptContext } from '../../code/vocabulary.ts';
import type { Fault } from '../../index.ts';
import { type CodeText, textNamed } from '../document/code-texts.ts';
import { hunksBetween } from '../document/merge-text.ts';
import { activityOf } from '../model/activity.ts';
import { toggleBreakpoint } from '../model/breakpoints.ts';
import { useChecks } from '../model/checks.ts';
import { breakpointsIn, type Complaint, faultIn, runningSpot } from '../model/code-marks.ts';
import { differences, isSameText } from '../model/differences.ts';
import { undo } from '../model/history.ts';
import { actorAt } from '../model/live-actors.ts';
import { namesOf } from '../model/problems.ts';
import { runEverywhere, runText } from '../model/run-scripts.ts';
import { locate, versionShown } from '../model/running.ts';
import { detach, write } from '../model/script-edits.ts';
import { act, betweenTicks, liveActor, session } from '../model/session.ts';
import { get, selectedIndex, set, useEditor } from '../model/store.ts';
import { codeAids } from './code-aids.ts';
import { breakpointGutter, cursorLine, showBreakpoints } from './code-help.ts';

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

function goToLine(view: EditorView, line: number): void {
  const { doc } = view.state;
  view.dispatch({ selection: { anchor: doc.line(Math.max(1, Math.min(line, doc.lines))).from }, scrollIntoView: true });
}

/** The version that the stage runs, which cannot be edited. */
function RunningCode({ file, source, line }: { file: string; source: string; line: number }): ReactNode {
  const holder = useRef<HTMLDivElement>(null);
  const editor = useRef<CodeEditor>(undefined);
  useLayoutEffect(() => {
    const own = (editor.current = new CodeEditor(holder.current!, {
      language: scriptLanguageOf(file) ?? 'js',
      text: source,
      label: `Running version of ${file}`,
      onRun() {},
      checks: 'never',
      extensions: EditorState.readOnly.of(true),
    }));
    goToLine(own.view, line);
    return () => own.dispose();
  }, [source]);
  useEffect(() => editor.current!.markRunning(line), [source, line]);
  return <div ref={holder} className="code running-version" />;
}

/** The error in the text itself, or in the last attempt to run it, or else its fault on the stage. */
function complaintAbout(text: CodeText, refusal: Partial<Fault> | undefined): Complaint | undefined {
  const checked = useChecks.getState().checked.get(text.key);
  const error = refusal ?? checked?.error;
  if (!error) return faultIn(text);
  const { file = text.file, line = 0, message } = error as Partial<Fault>;
  if (file !== text.file) return { line: 0, words: `${file}:${line}: ${message}` };
  // Until the text has been checked again, the words stay and the mark does not.
  const isCurrent = refusal || checked!.source === text.source;
  return { line: isCurrent ? line : 0, words: `${line ? `Line ${line}: ` : ''}${message}` };
}

export function Code({ file, text: source, isOwn }: { file: string; text: string; isOwn: boolean }): ReactNode {
  const state = useEditor();
  const { reveal, stop, selected } = state;
  useChecks();
  const textNow = (): CodeText => textNamed(get(), get().selected, file) ?? { key: file, file, source, owners: [] };
  const text = textNow();
  const holder = useRef<HTMLDivElement>(null);
  const editor = useRef<CodeEditor>(undefined);
  const documentText = useRef(source);
  const isNew = useRef(false);
  const [refusal, setRefusal] = useState<[source: string, error: Fault]>();
  const [wantsRunning, setWantsRunning] = useState<'asked' | 'needed'>();
  const attempt = (work: Promise<void>): void => {
    const tried = textNow().source;
    setWantsRunning(undefined);
    work.then(
      () => setRefusal(undefined),
      (error: Fault) => setRefusal([tried, error]),
    );
  };
  const run = (): void => attempt(runText(textNow()));

  const actor = liveActor();
  const running = runningSpot(text);
  const located = running && locate(running.spot)!;
  const version = running?.isStop ? { file, source: running.spot.source ?? source } : versionShown(text, selected);
  const isStale = !!version && !isSameText(text, version);
  const isStoppedElsewhere = !!running?.isStop && located!.fate !== 'kept';
  // A stop at a line that the edited text lacks shows the running one. To edit the line during a stop does not.
  useLayoutEffect(() => {
    if (stop && wantsRunning !== 'asked') setWantsRunning(isStoppedElsewhere ? 'needed' : undefined);
  }, [stop, state.frame]);
  if (wantsRunning && !isStale) setWantsRunning(undefined);
  const showsRunning = isStale && !!wantsRunning;
  const complaint = complaintAbout(text, refusal?.[0] === source && session.timeline ? refusal[1] : undefined);
  const breakpoints = breakpointsIn(text, version);
  const others = session.timeline
    ? differences()
        .runners.get(text.key)
        ?.filter((other) => other !== actor)
    : undefined;

  useLayoutEffect(() => {
    const context = (): ScriptContext => ({
      stage: get().stage,
      actor: isOwn ? actorAt(get().stage, get().scene, selectedIndex()) : undefined,
    });
    // Until something is typed in a new file, the last edit is its addition.
    const undoAddition = ({ state: typed }: EditorView): boolean =>
      isNew.current && !undoDepth(typed) && !redoDepth(typed) && (undo(), true);
    const own = (editor.current = new CodeEditor(holder.current!, {
      language: scriptLanguageOf(file) ?? 'js',
      text: source,
      label: `Text of ${file}`,
      onRun: run,
      context,
      onChange: (typed) => typed !== documentText.current && write(file, (documentText.current = typed)),
      checks: languageOf(file) ? 'always' : 'never',
      extensions: [
        codeAids(file, context),
        Prec.high(keymap.of([{ key: 'Mod-z', run: undoAddition }])),
        languageOf(file) ? Prec.high(breakpointGutter((line) => toggleBreakpoint(textNow().key, line))) : [],
      ],
    }));
    return () => own.dispose();
  }, []);
  // This comes before the next key can be typed into a text that is out of date.
  useLayoutEffect(() => {
    documentText.current = plainText(source);
    receive(editor.current!.view, documentText.current);
  }, [source]);
  useLayoutEffect(() => showBreakpoints(editor.current!.view, breakpoints), [source, JSON.stringify(breakpoints)]);
  useLayoutEffect(() => editor.current!.markFault(complaint?.line ?? 0, false), [source, complaint?.line]);
  const runningLine = located?.fate === 'kept' ? located.line : 0;
  useLayoutEffect(() => {
    // An edit has cleared the mark.
    editor.current!.markRunning(0);
    editor.current!.markRunning(runningLine);
  }, [source, runningLine]);
  useEffect(() => {
    if (!reveal) return;
    const { view } = editor.current!;
    goToLine(view, reveal.line);
    if (!stop || reveal.isNew) view.focus();
    if (!reveal.isNew) return;
    // Typing replaces a new script's sample lines.
    if (isOwn) selectAll(view);
    isNew.current = true;
    set({ reveal: undefined });
  }, [reveal]);

  const isLive = actor?.state === 'running' || actor?.state === 'paused';
  const control = (kind: 'pause' | 'resume' | 'stop'): void =>
    void (stop ? betweenTicks(() => act(actor, { kind })) : act(actor, { kind }));
  const verb = isOwn ? 'Run' : 'Reload';
  const isUnstarted = isOwn && !!actor && !version;
  const hindrance = breakpoints.find((each) => each.hindrance)?.hindrance;
  return (
    <>
      <div ref={holder} className="code" hidden={showsRunning} />
      {showsRunning && <RunningCode file={file} source={version.source} line={running?.spot.line ?? 0} />}
      <p className="fault message" role="status" aria-label="Script error">
        {complaint?.words}
      </p>
      <div className="versions" role="status" aria-label="What is running">
        {isStale && (
          <div className="bar">
            <span className="grow">
              {showsRunning
                ? 'This is the version that is running.'
                : `The stage runs another version. Press ${verb} to use this one.`}
            </span>
            <button className="link" onClick={() => setWantsRunning(showsRunning ? undefined : 'asked')}>
              {showsRunning ? 'Back to my edits' : 'Show it'}
            </button>
          </div>
        )}
        {isUnstarted && <div className="bar">This script is not running. Press Run to start it.</div>}
        {!!others?.length && !isStale && (
          <div className="bar">
            <span className="grow">{`${namesOf(others)} still ${others.length > 1 ? 'run' : 'runs'} another version.`}</span>
            <button className="link" onClick={() => attempt(runEverywhere(textNow()))}>
              Run this one in all
            </button>
          </div>
        )}
        {hindrance && <div className="bar">{`○ This breakpoint cannot stop. ${hindrance}`}</div>}
      </div>
      <div
        className="bar controls"
        role="group"
        aria-label="This script"
        hidden={!isOwn && !languageOf(file) && !get().scene.components?.includes(file)}
      >
        <button className="primary" title="Ctrl+Enter" onClick={run}>
          {verb}
        </button>
        {isOwn && (
          <button disabled={!isLive} onClick={() => control(actor!.state === 'paused' ? 'resume' : 'pause')}>
            {actor?.state === 'paused' ? 'Resume' : 'Pause'}
          </button>
        )}
        {isOwn && (
          <button disabled={!isLive} onClick={() => control('stop')}>
            Stop
          </button>
        )}
        {languageOf(file) && (
          <button
            title="F9"
            disabled={showsRunning}
            onClick={() => toggleBreakpoint(text.key, cursorLine(editor.current!.view))}
          >
            Breakpoint
          </button>
        )}
        {isOwn && (
          <button title="Take this script from the actor. A file is kept." onClick={() => detach(file)}>
            Detach
          </button>
        )}
        <span className="grow faint activity">
          {isOwn && session.timeline && (isLive ? activityOf(actor) : (actor?.state ?? 'not on the stage'))}
        </span>
      </div>
    </>
  );
}
