import { suggest } from '../../shared/values/suggest.ts';
import type { Actor, Fault, Script, Stage } from '../index.ts';
import { compileScripts } from '../loader/stage-loader.ts';

/**
 * The actors that are the learner's, with their original scripts: those that `names` lists, or else
 * all that have a script. An inline script takes the place of its actor's own, or has an actor made for it.
 */
export function learnerScripts(
  stage: Stage,
  inline: readonly [string, Script][],
  names: readonly string[],
): Map<Actor, Script[]> {
  const given = new Map(
    inline.map(([name, script]) => [stage.find(name) ?? stage.spawn({ name, trail: true }), [script]]),
  );
  const scripted = stage.actors
    .map((actor): [Actor, Script[]] => [actor, given.get(actor) ?? actor.scripts])
    .filter(([, scripts]) => scripts.length);
  const known = scripted.map(([{ name }]) => name);
  const missing = names.find((name) => !known.includes(name));
  if (missing) throw new Error(`editable: no actor with a script is called "${missing}"${suggest(missing, known)}`);
  return new Map(scripted.filter(([{ name }]) => !names.length || names.includes(name)));
}

const areSame = (a: readonly Script[], b: readonly Script[]): boolean =>
  a.length === b.length &&
  a.every(
    ({ language, source, name }, i) => language === b[i].language && source === b[i].source && name === b[i].name,
  );

/**
 * Gives actors their scripts. One whose script does not compile is stopped, and its fault is returned.
 * An actor that has them already is not restarted, since each start has a random stream of its own.
 */
export async function startScripts(
  stage: Stage,
  scripts: ReadonlyMap<Actor, readonly Script[]>,
  commands: string[] | undefined,
): Promise<Fault[]> {
  const faults: Fault[] = [];
  const start = async ([actor, own]: [Actor, readonly Script[]]): Promise<void> => {
    if (commands) actor.restrict({ commands, directs: false });
    const ready = !commands && areSame(own, actor.scripts) ? compileScripts(stage, actor) : actor.run(own);
    await ready.catch((error: Fault & Error) => {
      if (error.name !== 'SourceError') throw error;
      actor.stop();
      faults.push({ actor, file: error.file, line: error.line, message: error.message, time: stage.time });
    });
  };
  await Promise.all([...scripts].map(start));
  return faults;
}
