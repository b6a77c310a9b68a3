import { type FormEvent, type KeyboardEvent, type ReactNode, useState } from 'react';
import { Actor } from '../../index.ts';
import { boundId } from '../model/live-actors.ts';
import { labelOf, spotOf } from '../model/running.ts';
import { act, liveActor, playOrPause, pulse, session, showFrame } from '../model/session.ts';
import { set, useEditor } from '../model/store.ts';
import { focusStage } from './canvas/focus.ts';

const MOST_ANSWERS = 30;
/** An assignment or a call. */
const MAY_CHANGE = /[^=~!<>]=[^=>]|\+\+|--|[\w\]]\s*\(/;

function show(value: unknown): string {
  if (typeof value === 'number') return String(value);
  const name = (_: string, part: unknown): unknown => (part instanceof Actor ? `<${part.name}>` : part);
  return JSON.stringify(value, name)?.slice(0, 300) ?? 'nothing';
}

function Values({ title, rows }: { title: string; rows: readonly (readonly [string, string])[] }): ReactNode {
  return (
    <section aria-label={title} tabIndex={0}>
      <h2>{title}</h2>
      {rows.map(([name, text], i) => (
        <div key={i}>
          <span className="faint">{name}</span> {text}
        </div>
      ))}
    </section>
  );
}

export function DebugPanel(): ReactNode {
  const { stop, frame, mode, stage } = useEditor();
  const [source, setSource] = useState('');
  const [answers, setAnswers] = useState<[source: string, answer: string][]>([]);
  const { debug } = session;
  if (!debug || mode === 'editing')
    return <p className="empty">Click beside a line number to set a breakpoint, and press Play.</p>;
  // An actor that a script has made cannot be selected.
  const actor = stop && !boundId(stop.actor) ? stop.actor : (liveActor() ?? stop?.actor);
  const call = stop && stop.actor === actor ? stop.stack[frame] : undefined;
  const go = (how: (subject: Actor) => void) => (): void => {
    how(stop?.actor ?? actor!);
    set({ mode: 'playing' });
  };
  const resume = (): void => {
    debug.resume();
    // A game needs the keys back. Otherwise they stay here, so that Enter continues again.
    if (stage?.controlled || [...(stage?.heeded ?? [])].some((input) => input.startsWith('key'))) focusStage();
  };
  const answerTo = async (): Promise<string> => {
    if (!stop) return show(await act(actor, { kind: 'evaluate', source }));
    const mayChange = MAY_CHANGE.test(source);
    const value = await debug.evaluate(actor!, source, frame).finally(pulse);
    if (mayChange) session.prompted ??= { stage: stage!, time: session.timeline!.position };
    if (!mayChange || value !== undefined) return show(value);
    return /[.(]/.test(source) ? 'done; the stage shows it when the script goes on' : 'done';
  };
  const evaluate = (event: FormEvent): void => {
    event.preventDefault();
    if (!source.trim()) return;
    const asked: [string, string] = [source, '…'];
    setAnswers((old) => [asked, ...old.slice(0, MOST_ANSWERS)]);
    void answerTo()
      .catch((error: Error) => error.message)
      .then((text) => setAnswers((old) => old.map((each) => (each === asked ? [source, text] : each))));
    setSource('');
  };
  const recall = (event: KeyboardEvent): void => {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const texts = ['', ...new Set(answers.map(([text]) => text))];
    if (step && texts.includes(source)) setSource(texts[texts.indexOf(source) + step] ?? source);
  };
  const pose = actor
    ? (['x', 'y', 'heading'] as const).map((key) => [key, String(+actor[key].toFixed(4))] as const)
    : [];
  const printed = stop?.prints.map((text) => ['printed', text] as const) ?? [];
  return (
    <div className="debug">
      <div className="bar" role="group" aria-label="Stepping">
        <button className="primary" onClick={go(resume)}>
          Continue
        </button>
        <button disabled={!actor} onClick={go((subject) => debug.step('line', subject))}>
          Step line
        </button>
        <button disabled={!actor} onClick={go((subject) => debug.step('command', subject))}>
          Step command
        </button>
        <button disabled={!actor} onClick={debug.tracing ? playOrPause : go((subject) => debug.trace(subject))}>
          {debug.tracing ? 'Pause trace' : 'Slow trace'}
        </button>
        <form className="grow" onSubmit={evaluate}>
          <input
            aria-label="Evaluate"
            disabled={!actor}
            placeholder={actor ? `Evaluate in ${call?.name || actor.name}` : 'Select an actor'}
            value={source}
            autoComplete="off"
            spellCheck={false}
            onChange={({ target }) => setSource(target.value)}
            onKeyDown={recall}
          />
        </form>
      </div>
      <div className="values">
        <section aria-label="Call stack" tabIndex={0}>
          <h2>{stop ? `Calls in ${stop.actor.name}` : 'Call stack'}</h2>
          {stop?.stack.map((each, i) => (
            <button key={i} className="link" aria-pressed={i === frame} onClick={() => showFrame(i)}>
              {`${each.name || 'script'} ${labelOf(spotOf(stage!, stop.actor, each))}`}
            </button>
          ))}
          {!stop && <span className="faint">Not stopped.</span>}
        </section>
        <Values title="Locals" rows={stop?.stack[frame]?.locals ?? []} />
        <Values
          title="Pose and props"
          rows={[...pose, ...Object.entries(actor?.props ?? {}).map(([key, value]) => [key, show(value)] as const)]}
        />
        <Values
          title="Output"
          rows={[...answers.map(([text, answer]) => [`${text} →`, answer] as const), ...printed]}
        />
      </div>
    </div>
  );
}
