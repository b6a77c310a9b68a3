/** Some of a sheet's frames. They count from 0, across each row in turn. */
export interface AnimationSpec {
  /** Each is an index or, in an exported sheet, a name. */
  frames?: readonly (number | string)[];
  /** A grid's row, from 0. With it, frames count from the start of that row. */
  row?: number;
  /** The first and the last frame. Default: all of the row, or of the sheet. */
  from?: number;
  to?: number;
  fps?: number;
}

/** A sprite sheet: an `image` cut by a grid, or the `file` of JSON that Aseprite or TexturePacker exported. */
export interface SheetSpec {
  image?: string;
  file?: string;
  /** In pixels. `columns` and `rows` may be given in their place. */
  frameWidth?: number;
  frameHeight?: number;
  columns?: number;
  rows?: number;
  /** The pixels round the grid, and between its frames. Default 0. */
  margin?: number;
  spacing?: number;
  /** Frames a second. Default: Aseprite's durations, or 10. */
  fps?: number;
  /** Units for each pixel. Default: a frame is as wide as its actor's box. */
  scale?: number;
  /** How a heading shows. With `flip` the picture is mirrored to face left, and with `full` it turns. Default `none`. */
  rotation?: 'none' | 'flip' | 'full';
  animations?: Readonly<Record<string, AnimationSpec | readonly (number | string)[]>>;
}
