import { type ReactNode, useState } from 'react';
import { download } from '../model/exports.ts';
import { end, isMoving, playOrPause, seek, session } from '../model/session.ts';
import { set, useEditor } from '../model/store.ts';
import { focusStage } from './canvas/focus.ts';

/** Play, stop, speed, and the timeline. */
export function Transport(): ReactNode {
  const { mode, speed, seeking, title } = useEditor();
  const [goal, setGoal] = useState(0);
  const { position = 0, duration = 0 } = session.timeline ?? {};
  const at = seeking === undefined ? position : goal;
  return (
    <div className="bar transport" role="group" aria-label="Timeline">
      <button className="primary" onClick={() => (isMoving() || focusStage(), playOrPause())}>
        {isMoving() ? 'Pause' : 'Play'}
      </button>
      <button disabled={mode === 'editing'} onClick={end}>
        Stop
      </button>
      <select aria-label="Speed" value={speed} onChange={({ target }) => set({ speed: Number(target.value) })}>
        {[0.25, 0.5, 1, 2, 4, 8].map((each) => (
          <option key={each} value={each}>
            {each}×
          </option>
        ))}
      </select>
      <input
        className="grow"
        type="range"
        aria-label="Moment"
        aria-valuetext={`${at.toFixed(2)} seconds`}
        disabled={mode === 'editing'}
        max={Math.round(duration * 60)}
        value={Math.round(at * 60)}
        onChange={({ target }) => {
          setGoal(target.valueAsNumber / 60);
          void seek(target.valueAsNumber / 60);
        }}
      />
      {seeking === undefined ? (
        <span className="clock">{`${at.toFixed(2)} / ${duration.toFixed(2)} s`}</span>
      ) : (
        <progress className="clock" aria-label="Replaying" value={seeking} />
      )}
      <button
        disabled={mode === 'editing'}
        title="Export this recording"
        onClick={() => download(`${title}.recording.json`, session.timeline!.export())}
      >
        Recording
      </button>
    </div>
  );
}
