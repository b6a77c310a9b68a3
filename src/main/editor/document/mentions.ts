// Places in a project's texts: what a search finds, and where a script spells a name.
import type { Draft } from 'immer';
import { languageOf } from '../../../shared/actor-spec.ts';
import { mediaType } from '../../../shared/media-type.ts';
import { getField } from '../../../shared/values/values.ts';
import type { Scene } from '../../index.ts';
import { writeText } from './file-edits.ts';
import { scriptsOf } from './project.ts';

const LONGEST_EXCERPT = 120;

/** A file, or a script that is written in the scene. */
interface Holder {
  readonly file: string;
  /** The index of the actor that holds the script, if it is written in place. Otherwise -1. */
  readonly actor: number;
}

/** A stretch of one line. */
export interface Mention extends Holder {
  readonly line: number;
  /** As much of the line as is worth showing. */
  readonly excerpt: string;
  /** What precedes it on its line, or the last of that. */
  readonly before: string;
  readonly text: string;
  /** Its offset in the whole text. */
  readonly from: number;
  /** It spells a name, and may well mean something else by it. */
  readonly isDoubtful?: boolean;
}

function textsOf(scene: Scene): (Holder & { source: string })[] {
  const files = Object.entries(scene.files ?? {}).filter(([file]) => !mediaType(file));
  const inPlace = (scene.actors ?? []).flatMap((_, actor) =>
    scriptsOf(scene, actor).flatMap(({ name, source, isFile }) =>
      isFile ? [] : { file: name, actor, source: source! },
    ),
  );
  return [...files.map(([file, source]) => ({ file, actor: -1, source })), ...inPlace];
}

/** Every match of a global pattern, in order. */
export function* findMentions(scene: Scene, pattern: RegExp): Generator<Mention> {
  for (const { source, ...holder } of textsOf(scene)) {
    let [line, start, end] = [0, 0, -1];
    for (const { 0: text, index: from } of source.matchAll(pattern)) {
      for (; end < from; line++) {
        start = end + 1;
        end = source.indexOf('\n', start);
        if (end < 0) end = source.length;
      }
      const first = Math.max(start, from - LONGEST_EXCERPT / 3);
      const excerpt = source.slice(first, Math.min(end, first + LONGEST_EXCERPT)).trim();
      yield { ...holder, line, excerpt, before: source.slice(first, from), text, from };
    }
  }
}

export const literally = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** Where scripts have a name in quotes. Those that `sure` does not find in front of it are doubtful. */
export function quotedIn(scene: Scene, name: string, sure: RegExp): Mention[] {
  return [...findMentions(scene, new RegExp(`(?<=(["'\`]))${literally(name)}(?=\\1)`, 'g'))]
    .filter(({ file, actor }) => actor >= 0 || languageOf(file))
    .map((mention) => ({ ...mention, isDoubtful: !sure.test(mention.before.slice(0, -1)) }));
}

export const mentionsOfActor = (scene: Scene, name: string): Mention[] =>
  quotedIn(scene, name, /\b(find|patrol)[\s(]*$|\bname\s*[=~!]==?\s*$/);

export const mentionsOfComponent = (scene: Scene, name: string): Mention[] =>
  quotedIn(scene, name, /component[\s(]*$/i);

/** The mentions must have been found in the scene as it is now. */
export function replaceMentions(
  scene: Draft<Scene>,
  mentions: readonly Mention[],
  replacement: (mention: Mention) => string,
): void {
  for (const mention of mentions.toSorted((a, b) => b.from - a.from)) {
    const { file, actor, from, text } = mention;
    const source = (
      actor < 0 ? getField(scene.files, file) : scriptsOf(scene, actor).find(({ name }) => name === file)!.source
    )!;
    writeText(scene, actor, file, source.slice(0, from) + replacement(mention) + source.slice(from + text.length));
  }
}
