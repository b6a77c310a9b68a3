// Where the stage being played differs from what the editor shows.
import { plainText } from '../../../shared/paths.ts';
import type { Actor } from '../../index.ts';
import { type CodeText, codeTexts } from '../document/code-texts.ts';
import { hasForeignEdits, stepsLeft } from './follow-document.ts';
import { boundId } from './live-actors.ts';
import { session } from './play.ts';
import { sharedVersion, textFor, type Version } from './running.ts';
import { get } from './store.ts';

export interface Differences {
  /** The actors that run something other than the document's scripts. */
  readonly actors: ReadonlySet<Actor>;
  /** For each text, those of them that run another version of it. */
  readonly runners: ReadonlyMap<string, readonly Actor[]>;
  /** The modules and declarations that have been edited since the stage was given them. */
  readonly modules: readonly CodeText[];
  readonly steps: ReturnType<typeof stepsLeft>;
  readonly hasForeignEdits: boolean;
}

export const isSameText = (text: CodeText, { source }: Pick<Version, 'source'>): boolean =>
  source === text.source || plainText(source) === plainText(text.source);

function compare(): Differences {
  const { all, ofActor } = codeTexts(get());
  const [actors, runners, loaded] = [new Set<Actor>(), new Map<string, Actor[]>(), new Set<string>()];
  // A crowd shares a few versions.
  const verdicts = new Map<CodeText, Map<string, boolean>>();
  const isCurrent = (text: CodeText, { source }: Pick<Version, 'source'>): boolean => {
    const known = verdicts.get(text) ?? new Map<string, boolean>();
    if (!known.has(source)) verdicts.set(text, known.set(source, isSameText(text, { source })));
    return known.get(source)!;
  };
  for (const actor of session.timeline?.stage.actors ?? []) {
    const { scripts } = actor;
    const own = ofActor.get(boundId(actor)!);
    if (own && own.length !== scripts.length) actors.add(actor);
    scripts.forEach((script, at) => {
      const text = textFor(actor, script.name);
      if (own && own[at] !== text) actors.add(actor);
      if (!text || isCurrent(text, script)) return;
      actors.add(actor);
      if (!runners.get(text.key)?.push(actor)) runners.set(text.key, [actor]);
    });
    for (const file of session.debug?.modulesOf(actor) ?? []) loaded.add(file);
  }
  const modules = [...all.values()].filter((text) => {
    const version = (!text.owners.length || loaded.has(text.key)) && sharedVersion(text);
    return version && !isSameText(text, version);
  });
  return { actors, runners, modules, steps: stepsLeft(), hasForeignEdits: hasForeignEdits() };
}

let latest: [causes: unknown[], Differences] | undefined;

export function differences(): Differences {
  const causes = [get().scene, session.timeline?.stage.actors, session.revision];
  if (!latest?.[0].every((cause, i) => cause === causes[i])) latest = [causes, compare()];
  return latest[1];
}
