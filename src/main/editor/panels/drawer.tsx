import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { idOf } from '../model/live-actors.ts';
import { jumpTo, session } from '../model/session.ts';
import { get, type Panel, select, set, useEditor } from '../model/store.ts';
import { DebugPanel } from './debug-panel.tsx';
import { FlowGraph } from './flow-graph.tsx';

const MOST_ROWS = 50;

function Log(): ReactNode {
  const log = useEditor((state) => state.log);
  const element = useRef<HTMLDivElement>(null);
  const atEnd = useRef(true);
  useLayoutEffect(() => void (atEnd.current && element.current!.scrollTo(0, 1e9)), [log]);
  return (
    <div
      ref={element}
      className="console"
      role="log"
      aria-label="Console"
      tabIndex={0}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) =>
        (atEnd.current = scrollHeight - scrollTop - clientHeight < 30)
      }
    >
      {log.map(({ id, who, text, kind, count, file, line }) => (
        <div key={id} className={`line ${kind}`}>
          <span className="grow">
            {who && <span className="who">{who} </span>}
            {kind === 'warning' ? `warning: ${text}` : text}
            {count > 1 && <span className="who"> × {count}</span>}
          </span>
          {file && !!line && (
            <button
              className="link"
              onClick={() => jumpTo(get().stage?.find(who), file, line)}
            >{`${file}:${line}`}</button>
          )}
        </div>
      ))}
    </div>
  );
}

function Profile(): ReactNode {
  const { stage } = useEditor();
  const rows = session.debug?.profile();
  if (!rows || !stage)
    return <p className="empty">Press Play to see what each actor is doing, and which scripts are heaviest.</p>;
  return (
    <div className="profile">
      <table>
        <thead>
          <tr>
            {['Actor', 'State', 'Activity', 'Line', 'Queue', 'Script time'].map((title) => (
              <th key={title}>{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, MOST_ROWS).map(({ actor, ms, queued }, i) => {
            const place = session.debug?.lineOf(actor);
            return (
              <tr key={i}>
                <td>
                  <button className="link" onClick={() => select(idOf(stage, get(), actor))}>
                    {actor.name}
                  </button>
                </td>
                <td>{actor.state}</td>
                <td>{actor.activity}</td>
                <td>{place && `${place.file}:${place.line}`}</td>
                <td>{queued}</td>
                <td>{ms.toFixed(1)} ms</td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {rows.length > MOST_ROWS && (
        <p className="empty">
          The heaviest {MOST_ROWS} of {rows.length}.
        </p>
      )}
    </div>
  );
}

const PANELS: Record<Panel, () => ReactNode> = { Console: Log, 'Flow graph': FlowGraph, Debugger: DebugPanel, Profile };

export function Drawer(): ReactNode {
  const panel = useEditor((state) => state.panel);
  const Shown = PANELS[panel];
  return (
    <section className="card drawer" aria-label="Panels">
      <div className="bar tabs">
        {Object.keys(PANELS).map((name) => (
          <button key={name} aria-pressed={name === panel} onClick={() => set({ panel: name as Panel })}>
            {name}
          </button>
        ))}
      </div>
      <Shown />
    </section>
  );
}
