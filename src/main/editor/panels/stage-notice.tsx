import type { ReactNode } from 'react';
import { differences } from '../model/differences.ts';
import { followDocument } from '../model/follow-document.ts';
import { isLookingBack, session } from '../model/play.ts';
import { listNames, namesOf } from '../model/problems.ts';
import { restart, runEverywhere } from '../model/run-scripts.ts';
import { pulse } from '../model/session.ts';
import { notify, useEditor } from '../model/store.ts';

function Row({ text, label, act }: { text: string; label: string; act: () => void }): ReactNode {
  return (
    <div className="bar">
      <span className="grow">{text}</span>
      <button className="link" onClick={act}>
        {label}
      </button>
    </div>
  );
}

const listSteps = (steps: readonly { what: string }[]): string => listNames(steps.map(({ what }) => what));

/** Says where the stage being played differs from the project, and offers to mend that. */
export function StageNotice(): ReactNode {
  const { stop, seeking, stage } = useEditor();
  const { timeline, prompted } = session;
  if (!timeline || seeking !== undefined) return null;
  const { actors, modules, steps, hasForeignEdits } = differences();
  const waiting = steps.filter(({ input, refusal }) => input && !refusal);
  const later = steps.filter(({ input }) => !input);
  const refused = steps.find(({ refusal }) => refusal);
  const stale = [
    actors.size && `${namesOf(actors)} ${actors.size > 1 ? 'run' : 'runs'} other code than the project has.`,
    modules.length && `The stage has another version of ${listNames(modules.map(({ file }) => file))}.`,
  ].filter(Boolean);
  const needsRestart = [
    later.length && `Only a new start can change ${listSteps(later)}.`,
    refused && `The stage refused ${refused.what}: ${refused.refusal}.`,
    hasForeignEdits && 'The recording has changed the stage in ways that the project does not hold.',
    prompted &&
      prompted.stage !== stage &&
      timeline.position > prompted.time &&
      'The replay leaves out what was evaluated during a stop.',
  ].filter(Boolean);
  return (
    <div className="stage-notice">
      <div className="versions" role="status" aria-label="Differences from the project">
        {stale.length > 0 && (
          <Row text={stale.join(' ')} label="Run the edits" act={() => void runEverywhere().catch(notify)} />
        )}
        {waiting.length > 0 && isLookingBack() && (
          <Row
            text={`At this moment the stage lacks ${listSteps(waiting)}. Playing on brings the edits in.`}
            label="Apply now"
            act={() => void followDocument(true).then(pulse)}
          />
        )}
        {waiting.length > 0 && !isLookingBack() && stop && (
          <div className="bar">{`The stage gets ${listSteps(waiting)} when the script goes on.`}</div>
        )}
        {needsRestart.length > 0 && <Row text={needsRestart.join(' ')} label="Start again" act={restart} />}
      </div>
    </div>
  );
}
