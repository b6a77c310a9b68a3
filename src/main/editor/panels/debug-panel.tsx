import { type FormEvent, type ReactNode, useState } from 'react';
import { Actor } from '../../index.ts';
import { act, jumpTo, liveActor, session } from '../model/session.ts';
import { set, useEditor } from '../model/store.ts';

const show = (value: unknown): string =>
  JSON.stringify(value, (_, part: unknown) => (part instanceof Actor ? `<${part.name}>` : part))?.slice(0, 300) ??
  'nothing';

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
  const { stop, mode } = useEditor();
  const [chosen, setChosen] = useState<[unknown, number]>();
  const [source, setSource] = useState('');
  const [answers, setAnswers] = useState<[string, string][]>([]);
  const { debug } = session;
  if (!debug || mode === 'editing')
    return <p className="empty">Click beside a line number to set a breakpoint, and press Play.</p>;
  const actor = liveActor() ?? stop?.actor;
  const level = chosen && chosen[0] === stop ? chosen[1] : 0;
  const go = (how: (subject: Actor) => void) => (): void => {
    how(stop?.actor ?? actor!);
    set({ mode: 'playing' });
  };
  const evaluate = (event: FormEvent): void => {
    event.preventDefault();
    const answer = stop ? debug.evaluate(actor!, source) : act(actor, { kind: 'evaluate', source });
    void answer
      .then(show, (error: Error) => error.message)
      .then((text) => setAnswers((old) => [[`${source} →`, text], ...old.slice(0, 30)]));
    setSource('');
  };
  const pose = actor
    ? (['x', 'y', 'heading'] as const).map((key) => [key, String(+actor[key].toFixed(4))] as const)
    : [];
  return (
    <div className="debug">
      <div className="bar" role="group" aria-label="Stepping">
        <button className="primary" onClick={go(() => debug.resume())}>
          Continue
        </button>
        <button disabled={!actor} onClick={go((subject) => debug.step('line', subject))}>
          Step line
        </button>
        <button disabled={!actor} onClick={go((subject) => debug.step('command', subject))}>
          Step command
        </button>
        <button disabled={!actor} onClick={go((subject) => debug.trace(subject))}>
          Slow trace
        </button>
        <form className="grow" onSubmit={evaluate}>
          <input
            aria-label="Evaluate"
            disabled={!actor}
            placeholder={actor ? `Evaluate in ${actor.name}` : 'Select an actor'}
            value={source}
            onChange={({ target }) => setSource(target.value)}
          />
        </form>
      </div>
      <div className="values">
        <section aria-label="Call stack" tabIndex={0}>
          <h2>Call stack</h2>
          {stop?.stack.map(({ name, file, line }, i) => (
            <button
              key={i}
              className="link"
              aria-pressed={i === level}
              onClick={() => (setChosen([stop, i]), jumpTo(stop.actor, file, line))}
            >{`${name || 'script'} ${file}:${line}`}</button>
          ))}
          {!stop && <span className="faint">Not stopped.</span>}
        </section>
        <Values title="Locals" rows={stop?.stack[level]?.locals ?? []} />
        <Values
          title="Pose and props"
          rows={[...pose, ...Object.entries(actor?.props ?? {}).map(([key, value]) => [key, show(value)] as const)]}
        />
        <Values title="Output" rows={[...(stop?.prints.map((text) => ['printed', text] as const) ?? []), ...answers]} />
      </div>
    </div>
  );
}
