import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { StagecuePlayer } from '../../../element/index.ts';
import type { ExerciseFile } from '../../../exercise/index.ts';
import { worldsOf } from '../../document/exercise-file.ts';
import { type Marked, tryExercise, useTrial, wholeExercise } from '../../model/exercise-actions.ts';
import { dataUrlOf, download, exportPage, projectName } from '../../model/exports.ts';
import { showPlace } from '../../model/reports.ts';
import { notify, useEditor } from '../../model/store.ts';
import { Dialog } from '../controls/dialog.tsx';

function conclusion(marked: readonly Marked[]): [text: string, isSound: boolean] {
  const [models, starters] = ['model', 'starter'].map((wanted) => marked.filter(({ role }) => role === wanted));
  if (marked.some(({ verdict }) => verdict.worlds.some(({ broken }) => broken)))
    return ['The check or a world has a mistake.', false];
  if (models.some(({ verdict }) => !verdict.passed)) return ['The model does not pass.', false];
  if (starters.some(({ verdict }) => verdict.passed)) return ['The starter passes as it is.', false];
  return models.length
    ? ['The model passes, and the starter does not.', true]
    : ['There is no model to show that it can be solved.', false];
}

function Results({ file }: { file: ExerciseFile }): ReactNode {
  const [{ trial }, scene] = [useTrial(), useEditor((state) => state.scene)];
  if (!trial) return null;
  if (trial.state === 'failed') return <p className="fault">{trial.message}</p>;
  const [summary, isSound] = trial.state === 'running' ? ['Marking…', undefined] : conclusion(trial.marked);
  return (
    <>
      <p className={isSound === undefined ? '' : isSound ? 'passed' : 'fault'}>
        <b>{summary}</b> {trial.scene !== scene && <span className="faint">The project has changed since.</span>}
      </p>
      {trial.marked.map(({ file: script, role, verdict }) => (
        <div key={role + script}>
          <button
            className="link"
            onClick={() => showPlace({ file: script, line: verdict.worlds.find(({ fault }) => fault)?.fault!.line })}
          >
            {script}
          </button>
          <ul>
            {verdict.worlds.map(({ passed, message }, i) => (
              <li key={i}>{`${passed ? '✓' : '✗'} ${worldsOf(file)[i]?.name ?? `World ${i + 1}`}: ${message}`}</li>
            ))}
          </ul>
        </div>
      ))}
    </>
  );
}

/** The player that a learner will have. */
function LearnerView({ exercise }: { exercise: ExerciseFile }): ReactNode {
  const holder = useRef<HTMLDivElement>(null);
  const [player, setPlayer] = useState<StagecuePlayer>();
  useEffect(() => {
    import('../../../element/index.ts').then(({ StagecuePlayer: Player }) => {
      const own = new Player();
      own.id = 'trial';
      own.setAttribute('exercise', dataUrlOf(exercise));
      // The player keeps a draft, which would hide a starter that has been rewritten.
      own.addEventListener('ready', () => (void own.restore(), setPlayer(own)), { once: true });
      holder.current?.replaceChildren(own);
    }, notify);
  }, []);
  return (
    <>
      <div ref={holder} />
      <div className="bar">
        {[exercise.model ?? []].flat().map(
          (model) =>
            typeof model === 'object' && (
              <button key={model.language} disabled={!player} onClick={() => (player!.source = model.source)}>
                {`Paste in ${model.name ?? 'the model'}`}
              </button>
            ),
        )}
      </div>
    </>
  );
}

export function ExerciseTrial({ file }: { file: ExerciseFile }): ReactNode {
  const [shown, setShown] = useState<ExerciseFile>();
  const packed = (use: (exercise: ExerciseFile) => unknown) => (): void => void wholeExercise().then(use).catch(notify);
  return (
    <>
      <button
        className="primary"
        title="Mark the model and the starter in every world"
        onClick={() => void tryExercise()}
      >
        Test it
      </button>
      <button onClick={packed(setShown)}>Try as a learner</button>
      <button title="One HTML file with the whole exercise" onClick={packed(exportPage)}>
        Save as a page
      </button>
      <button
        title="One JSON file, for the player and for stagecue mark"
        onClick={packed((whole) => download(`${projectName()}.exercise.json`, whole))}
      >
        Save as a file
      </button>
      <div className="results wide" role="status" aria-label="Results">
        <Results file={file} />
      </div>
      {shown && (
        <Dialog title="As a learner sees it" className="large" onClose={() => setShown(undefined)}>
          <LearnerView exercise={shown} />
        </Dialog>
      )}
    </>
  );
}
