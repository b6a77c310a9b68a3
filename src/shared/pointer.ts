/** A mouse, finger or pen, in world units. */
export interface Pointer {
  readonly x: number;
  readonly y: number;
  readonly down: boolean;
}

/** What `stage.pointer` takes. */
export interface PointerInput {
  kind: 'down' | 'move' | 'up';
  x: number;
  y: number;
}

export const restingPointer: Pointer = { x: 0, y: 0, down: false };
