import type { ReactNode } from 'react';
import schemas from 'virtual:schemas';
import { assignableFields } from '../../../../shared/actor-fields.ts';
import { describedCommands } from '../../../../shared/signatures.ts';
import { defaultLimits } from '../../../../shared/values/limits.ts';
import type { ExerciseFile } from '../../../exercise/index.ts';
import { addWorld, changeExercise, removeWorld } from '../../document/exercise-edits.ts';
import { exerciseOf, openWorld, pathOfWorld, worldsOf } from '../../document/exercise-file.ts';
import { editWorld, makeExercise } from '../../model/exercise-actions.ts';
import { showPlace } from '../../model/reports.ts';
import { edit, neighbours, notify, useEditor } from '../../model/store.ts';
import { FieldGroup } from '../controls/fields.tsx';
import { hide, scripts } from '../controls/scene-hints.ts';
import { type Hints, type Schema, SchemaForm } from '../controls/schema-form.tsx';
import { ExerciseTrial } from './exercise-trial.tsx';

const schema = schemas.exercise as Schema;
const worldSchema = schema.properties!.worlds.items!.anyOf!.find(({ type }) => type === 'object')!;
const commands = (): string[] => describedCommands.map(({ name }) => name).sort();

const inputHints: Hints = {
  seeds: { fallback: 'such as 1, 2, 3' },
  answers: { label: 'Answers to questions', noun: 'answer' },
  keys: { label: 'Keys to press', noun: 'key' },
  'keys.*': { shortFor: 'key' },
  'keys.*.hold': { fallback: 0.1 },
};

const hints: Hints = {
  ...inputHints,
  ...hide('$schema', 'version', 'worlds', 'files'),
  ...Object.fromEntries(
    Object.entries(defaultLimits).map(([name, fallback]) => [`limits.${name}`, name === 'compute' ? {} : { fallback }]),
  ),
  task: { control: 'long' },
  hints: { noun: 'hint' },
  learner: { control: 'actor' },
  check: { options: scripts },
  starter: { noun: 'starter' },
  'starter.*': { options: scripts },
  model: { noun: 'model' },
  'model.*': { options: scripts },
  hideGoal: { label: "Hide the model's drawing" },
  commands: { label: 'Only these commands', noun: 'command' },
  'commands.*': { options: () => [...commands(), ...assignableFields, 'props'] },
  forbid: { label: 'Forbidden', noun: 'name' },
  'forbid.*': { options: commands },
  directs: { label: 'May direct others' },
  modules: { noun: 'module' },
  'modules.*': { options: scripts },
  init: { label: 'Modules that run first', noun: 'module' },
  'init.*': { options: scripts },
  seconds: { fallback: 60 },
  lua: { fallback: "each world's" },
};

const change = (changes: Partial<ExerciseFile>): void => edit(({ scene }) => changeExercise(scene, changes));

function Worlds({ file, open }: { file: ExerciseFile; open: number }): ReactNode {
  const worlds = worldsOf(file);
  return (
    <FieldGroup title="Worlds">
      {worlds.map((world, i) => {
        const path = pathOfWorld(world);
        const onKey = (key: string, value: unknown): void =>
          change({ worlds: file.worlds.with(i, { ...world, [key]: value }) });
        return (
          <FieldGroup
            key={i}
            title={`World ${i + 1}`}
            onRemove={i === open ? undefined : () => edit(({ scene }) => removeWorld(scene, i))}
          >
            <div className="entry wide">
              <span className="grow faint">{path ?? 'written in place'}</span>
              {i === open ? (
                <span>On the stage</span>
              ) : (
                path && (
                  <button disabled={open < 0} onClick={() => void editWorld(path).catch(notify)}>
                    Edit
                  </button>
                )
              )}
            </div>
            <details className="wide">
              <summary>Name, hidden, seeds, answers, keys</summary>
              <div className="fields">
                <SchemaForm
                  schema={worldSchema}
                  hints={{ ...inputHints, ...hide('scene') }}
                  value={world}
                  onKey={onKey}
                />
              </div>
            </details>
          </FieldGroup>
        );
      })}
      <button className="wide" onClick={() => edit(({ scene }) => addWorld(scene, neighbours()))}>
        Add a copy of this world
      </button>
    </FieldGroup>
  );
}

function Offer(): ReactNode {
  const hasActor = useEditor(({ ids }) => ids.length > 0);
  return (
    <div className="fields">
      <p className="hint wide">
        In an exercise, a learner writes one actor's script, and your check says whether it solves each world.{' '}
        {hasActor
          ? 'This scene will be the first world, and the selected actor the learner’s.'
          : 'Add that actor first.'}
      </p>
      <button className="wide" disabled={!hasActor} onClick={() => makeExercise('lua')}>
        Make an exercise in Lua
      </button>
      <button className="wide" disabled={!hasActor} onClick={() => makeExercise('js')}>
        Make an exercise in JavaScript
      </button>
    </div>
  );
}

export function ExercisePage(): ReactNode {
  const [scene, title] = [useEditor((state) => state.scene), useEditor((state) => state.title)];
  const { path, file } = exerciseOf(scene) ?? {};
  if (path === undefined) return <Offer />;
  if (!file || !Array.isArray(file.worlds))
    return (
      <p className="empty">
        <button className="link" onClick={() => showPlace({ file: path })}>
          {path}
        </button>{' '}
        is not valid JSON with a list of worlds.
      </p>
    );
  const own = [file.check, file.starter, file.model].flat().filter((script) => typeof script === 'string');
  return (
    <div className="fields">
      <ExerciseTrial file={file} />
      <div className="links wide" role="group" aria-label="The exercise's scripts">
        {own.map((script, i) => (
          <button key={i} className="link" onClick={() => showPlace({ file: script })}>
            {script}
          </button>
        ))}
      </div>
      <Worlds file={file} open={openWorld(scene, title)} />
      <FieldGroup title="Settings">
        <SchemaForm schema={schema} hints={hints} value={file} onKey={(key, value) => change({ [key]: value })} />
      </FieldGroup>
    </div>
  );
}
