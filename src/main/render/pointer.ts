const PROBE = 'stagecue-probe';

/**
 * Where a point of the viewport falls on a canvas's picture, which is drawn as if it were
 * `clientWidth` by `clientHeight` pixels and shown inside the padding.
 */
export function pointOnCanvas(
  canvas: HTMLCanvasElement,
  { clientX, clientY }: { clientX: number; clientY: number },
): { x: number; y: number } {
  // Only an event's offset undoes every transform of every ancestor, perspective included.
  let [x, y] = [0, 0];
  const read = (event: Event): void => void ({ offsetX: x, offsetY: y } = event as PointerEvent);
  canvas.addEventListener(PROBE, read, { once: true });
  canvas.dispatchEvent(new PointerEvent(PROBE, { clientX, clientY, view: canvas.ownerDocument.defaultView }));

  // The offset leaves in CSS zoom, which the canvas's own sizes leave out.
  const zoom = canvas.currentCSSZoom ?? 1;
  const style = getComputedStyle(canvas);
  const along = (offset: number, size: number, before: string, after: string): number => {
    const [start, end] = [parseFloat(before) || 0, parseFloat(after) || 0];
    return (offset / zoom - start) * (size / (size - start - end) || 1);
  };
  return {
    x: along(x, canvas.clientWidth, style.paddingLeft, style.paddingRight),
    y: along(y, canvas.clientHeight, style.paddingTop, style.paddingBottom),
  };
}
