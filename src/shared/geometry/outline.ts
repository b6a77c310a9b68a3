/** An actor without a box is drawn this wide and high. */
export const defaultSize = 24;

/** The width and height of an actor as it is seen, which is what a click or `isTouching` meets. */
export function outlineOf({
  width,
  height,
  scale,
}: Readonly<Record<'width' | 'height' | 'scale', number>>): [number, number] {
  return [(width || defaultSize) * scale, (height || defaultSize) * scale];
}
