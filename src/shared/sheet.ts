import { resolvePath } from './paths.ts';

export interface Rectangle {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export interface SheetFrame {
  /** The path of its image, from the scene. */
  readonly image: string;
  /** Its pixels in the image. If it is `rotated`, they lie a quarter turn clockwise, so width and height are swapped. */
  readonly source: Rectangle;
  readonly rotated: boolean;
  /** Its size before its clear edges were trimmed off, and how much went from the left and the top. */
  readonly width: number;
  readonly height: number;
  readonly left: number;
  readonly top: number;
}

/** Indexes of frames, each with the time in seconds at which it ends. */
export interface Animation {
  readonly frames: readonly number[];
  readonly ends: readonly number[];
}

/** A sprite sheet that has been read. It has at least one frame, and so has each animation. */
export interface Sheet {
  readonly frames: readonly SheetFrame[];
  readonly animations: ReadonlyMap<string, Animation>;
  /** Units for each pixel, if the scene gives that. */
  readonly scale: number | undefined;
  readonly rotation: 'none' | 'flip' | 'full';
}

/** The path of the image that an exported sheet names. Older Aseprites write its whole path on the artist's own disk. */
export const atlasImagePath = (file: string, image: string): string =>
  resolvePath(file, image.replace(/^([a-z]:)?[\\/](.*[\\/])?/i, ''));
