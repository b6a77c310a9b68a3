/** The built-in effects. */
export const effectNames = ['beep', 'click', 'coin', 'explode', 'hit', 'jump', 'lose', 'pop', 'shoot', 'win'] as const;
export type EffectName = (typeof effectNames)[number];

const TYPES: Readonly<Record<string, string>> = {
  wav: 'audio/wav',
  mp3: 'audio/mpeg',
  ogg: 'audio/ogg',
  opus: 'audio/ogg',
  m4a: 'audio/mp4',
  flac: 'audio/flac',
};
export const soundEndings = Object.keys(TYPES);

const ENDING = `\\.(${soundEndings.join('|')})`;
const PATH = `[\\p{L}\\p{N}_\\-.][\\p{L}\\p{N}_\\-./ ]*${ENDING}`;

/** The media type of a file, if it is a sound. */
export const soundType = (path: string): string | undefined =>
  TYPES[new RegExp(`${ENDING}$`, 'i').exec(path)?.[1].toLowerCase() ?? ''];

/** A script chooses what it plays, so only a plain relative path counts as a file: never another site, or a query. */
export const isSoundPath = (name: string): boolean => new RegExp(`^${PATH}$`, 'iu').test(name);

/** The files that a script's text passes to `playSound` in quotes. */
export const soundPathsIn = (source: string): string[] =>
  [...source.matchAll(new RegExp(`\\bplaySound[\\s(]{0,9}["'\`](${PATH})["'\`]`, 'giu'))].map(([, path]) => path);
