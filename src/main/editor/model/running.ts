// The versions of the project's texts that the stage runs, and the way from their lines to the document's.
import type { Place } from '../../../shared/values/mistake.ts';
import { getField } from '../../../shared/values/values.ts';
import type { Actor, Stage } from '../../index.ts';
import { type CodeText, codeTexts } from '../document/code-texts.ts';
import { type MappedLine, mapLine } from '../document/line-map.ts';
import type { ActorId } from '../document/project.ts';
import { boundActor, boundId } from './live-actors.ts';
import { session } from './play.ts';
import { finishTyping, get, set, type Spot } from './store.ts';

/** A text as the stage has it. */
export interface Version {
  readonly file: string;
  readonly source: string;
}

/** A spot, in the document as it is now. */
export interface Located extends MappedLine {
  readonly text: CodeText;
}

export const modulesOn = (stage: Stage): Readonly<Record<string, string>> => stage.settingOf(undefined, 'lua').modules!;

/** The document's text for a file that an actor runs. Either may have been renamed since. */
export function textFor(actor: Actor | undefined, file: string): CodeText | undefined {
  const { all, ofActor } = codeTexts(get());
  const own = ofActor.get(boundId(actor)!);
  const named = own?.find((text) => text.file === file) ?? all.get(file);
  if (named) return named;
  const names = actor?.scripts.map(({ name }) => name) ?? [];
  const inItsPlace = own?.[names.indexOf(file)];
  if (inItsPlace && !names.includes(inItsPlace.file)) return inItsPlace;
  // A clone runs the script of the actor that it was made from.
  return own ? undefined : [...all.values()].find((text) => text.file === file);
}

/** The version of a text that an actor runs as its own script. */
export function versionIn(actor: Actor | undefined, { key }: CodeText): Version | undefined {
  const script = actor?.scripts.find(({ name }) => textFor(actor, name)?.key === key);
  return script && { file: script.name, source: script.source };
}

/** The version that a script gets by loading it, or that declares a component. */
export function sharedVersion({ key, file }: CodeText): Version | undefined {
  const stage = session.timeline?.stage;
  if (!stage || key !== file) return undefined;
  const source = file.endsWith('.json')
    ? stage.reloadable.find(({ name }) => name === file)?.text
    : getField(modulesOn(stage), file);
  return source === undefined ? undefined : { file, source };
}

/** The version that matters to the selected actor. */
export function versionShown(text: CodeText, selected: ActorId | undefined): Version | undefined {
  const stage = session.timeline?.stage;
  if (!text.owners.length) return sharedVersion(text);
  return versionIn(boundActor(stage, text.owners.includes(selected!) ? selected : text.owners[0]), text);
}

export function spotOf(stage: Stage, actor: Actor | undefined, { file, line }: Place): Spot {
  const source = actor?.scripts.find(({ name }) => name === file)?.source ?? getField(modulesOn(stage), file);
  return { actor, file, line, source };
}

/** Nothing if the document no longer has the file. */
export function locate({ actor, file, line, source }: Spot): Located | undefined {
  const text = textFor(actor, file);
  return text && { text, ...mapLine(source ?? text.source, text.source, line) };
}

/** Shows a line of a text, for this actor if the document has it and it can show that text. */
export function showLine(text: CodeText, line: number, actor?: ActorId): void {
  const { selected, ids } = get();
  const fits = (id: ActorId | undefined): boolean => (text.owners.length ? text.owners : ids).includes(id!);
  const id = [actor, selected, text.owners[0]].find(fits) ?? selected;
  if (id !== selected) finishTyping();
  set({ selected: id, tab: text.file, reveal: { line } });
}

export function showSpot(spot: Spot): void {
  const found = locate(spot);
  if (found) showLine(found.text, found.line, boundId(spot.actor));
}

/** Such as `hero.lua:4`, by the document's name and line. A line that the document no longer has keeps its old number. */
export function labelOf(spot: Spot): string {
  const found = locate(spot);
  if (found?.fate === 'kept') return `${found.text.file}:${found.line}`;
  return `${spot.file}:${spot.line}${found ? ' (as run)' : ''}`;
}
