import type { Tracks } from '../../shared/geometry/tracks.ts';

/** Each array is in the order of `stage.actors`. */
export interface Poses {
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly heading: Float64Array;
}

/** Fills `spare` if it is the right size, so that a renderer makes no garbage. */
export function readPoses(tracks: Tracks, slots: Int32Array, time: number, spare?: Poses): Poses {
  const { length } = slots;
  const fitting = (array?: Float64Array): Float64Array => (array?.length === length ? array : new Float64Array(length));
  const [x, y, heading] = [spare?.x, spare?.y, spare?.heading].map(fitting);
  for (let i = 0; i < length; i++) {
    x[i] = tracks.position(slots[i], 0, time);
    y[i] = tracks.position(slots[i], 1, time);
    heading[i] = tracks.heading(slots[i], time);
  }
  return { x, y, heading };
}
