import type { Script } from '../../shared/actor-spec.ts';
import type { Stroke } from '../../shared/strokes.ts';
import { codeLines } from './code-lines.ts';
import { compareLines, haveSameColors } from './compare-drawings.ts';
import type { Say } from './verdict.ts';

/** What a script did in one world. */
export interface Deeds {
  readonly prints: readonly string[];
  readonly commands: readonly { readonly name: string; readonly args: readonly unknown[]; readonly line: number }[];
  readonly drawing: readonly Stroke[];
}

/** The value of a check's `finished` event. */
interface RunReport extends Partial<Deeds> {
  readonly language: Script['language'];
  readonly code: string;
  readonly lines: number;
  readonly sameDrawing: boolean;
  readonly sameColors: boolean;
  readonly difference?: string;
  readonly model?: Partial<Deeds>;
}

/** A list with more items or points than this is given only to a check that names it, since it takes the check's memory. */
export const LONG_LIST = 5000;

/** Whether the check, or a helper, has this word in it. */
export type Names = (word: keyof Deeds | 'model') => boolean;

function trimmed({ prints, commands, drawing }: Deeds, names: Names): Partial<Deeds> {
  const points = drawing.reduce((sum, stroke) => sum + stroke.points.length, 0);
  return {
    ...((prints.length <= LONG_LIST || names('prints')) && { prints }),
    ...((commands.length <= LONG_LIST || names('commands')) && { commands }),
    ...((points <= LONG_LIST || names('drawing')) && { drawing }),
  };
}

const pointText = ({ x, y }: { x: number; y: number }): string => `(${Math.round(x) + 0}, ${Math.round(y) + 0})`;

function compare(
  { drawing }: Deeds,
  model: Deeds | string,
  say: Say,
): Pick<RunReport, 'sameDrawing' | 'sameColors' | 'difference'> {
  const unlike = { sameDrawing: false, sameColors: false };
  if (typeof model === 'string') return { ...unlike, difference: model };
  if (drawing === model.drawing) return { sameDrawing: true, sameColors: true };
  const difference = compareLines(drawing, model.drawing);
  if (!difference) {
    return haveSameColors(drawing, model.drawing)
      ? { sameDrawing: true, sameColors: true }
      : { ...unlike, sameDrawing: true, difference: say('Your drawing has the right lines, in other colours.') };
  }
  if (!drawing.length) return { ...unlike, difference: say('Your drawing is empty.') };
  const [from, to] = difference.segment.map(pointText);
  const words =
    difference.kind === 'missing'
      ? 'Your drawing lacks the line from {from} to {to}.'
      : 'Your drawing has an extra line from {from} to {to}.';
  return { ...unlike, difference: say(words, { from, to }) };
}

export function runReport(
  { language, source }: Script,
  deeds: Deeds,
  model: Deeds | string,
  names: Names,
  say: Say,
): RunReport {
  const lines = codeLines(language === 'lua' ? 'lua' : 'js', source);
  return {
    ...trimmed(deeds, names),
    language,
    code: lines.join('\n'),
    lines: lines.length,
    ...compare(deeds, model, say),
    ...(typeof model !== 'string' && { model: trimmed(model, (word) => names('model') && names(word)) }),
  };
}
