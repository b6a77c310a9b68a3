import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { idOf } from '../model/live-actors.ts';
import { activityOf, busySpot, spotOfActor } from '../model/activity.ts';
import { useChecks } from '../model/checks.ts';
import { listProblems, type Problem } from '../model/problems.ts';
import { labelOf, showSpot } from '../model/running.ts';
import { session } from '../model/session.ts';
import { get, type Panel, select, set, useEditor } from '../model/store.ts';
import { Charts } from './charts.tsx';
import { DebugPanel } from './debug-panel.tsx';
import { FlowGraph } from './flow-graph.tsx';
import { ProblemList } from './problem-list.tsx';

const MOST_ROWS = 50;

function Log(): ReactNode {
  const log = useEditor((state) => state.log);
  // The places follow edits.
  useEditor((state) => state.scene);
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
      {log.map(({ id, who, text, kind, count, spot }) => (
        <div key={id} className={`line ${kind}`}>
          <span className="grow">
            {who && <span className="who">{who} </span>}
            {kind === 'warning' ? `warning: ${text}` : text}
            {count > 1 && <span className="who"> × {count}</span>}
          </span>
          {!!spot?.line && (
            <button className="link" onClick={() => showSpot(spot)}>
              {labelOf(spot)}
            </button>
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
            const place = busySpot(actor) ?? spotOfActor(actor);
            return (
              <tr key={i}>
                <td>
                  <button className="link" onClick={() => select(idOf(stage, get(), actor))}>
                    {actor.name}
                  </button>
                </td>
                <td>{actor.state}</td>
                <td>{activityOf(actor)}</td>
                <td>{place && labelOf(place)}</td>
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

const PANELS = { Console: Log, Problems, 'Flow graph': FlowGraph, Debugger: DebugPanel, Profile, Charts };

function useProblems(): Problem[] {
  useEditor();
  useChecks();
  return listProblems();
}

function Problems(): ReactNode {
  return <ProblemList problems={useProblems()} />;
}

function ProblemCount(): ReactNode {
  const problems = useProblems();
  return problems.length > 0 && <span className={`count ${problems[0].kind}`}> {problems.length}</span>;
}

export function Drawer(): ReactNode {
  const panel = useEditor((state) => state.panel);
  const Shown = PANELS[panel];
  return (
    <section className="card drawer" aria-label="Panels">
      <div className="bar tabs">
        {Object.keys(PANELS).map((name) => (
          <button key={name} aria-pressed={name === panel} onClick={() => set({ panel: name as Panel })}>
            {name}
            {name === 'Problems' && <ProblemCount />}
          </button>
        ))}
      </div>
      <Shown />
    </section>
  );
}
