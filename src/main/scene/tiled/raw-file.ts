/** A file in the shape of Tiled's JSON form. From XML, its numbers and flags are still text. */
export interface RawFile {
  readonly value: unknown;
  /** The line on which each of its records starts. */
  readonly lines: WeakMap<object, number>;
}

/** A custom property's value that names an object of the map. 0 names none. */
export class Reference {
  constructor(readonly id: number) {}
}
