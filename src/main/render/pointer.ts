import type { PointerInput } from '../../shared/pointer.ts';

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

/** What the pointer on a canvas needs of its renderer. */
interface Surface {
  toWorld(event: { clientX: number; clientY: number }): { x: number; y: number };
  /** Whether a press here is the renderer's own, as on a choice's button. */
  takes(event: PointerEvent): boolean;
  /** Whether any script heeds the pointer. */
  isHeeded(): boolean;
  send(input: PointerInput): void;
}

/**
 * Passes the mouse, a pen or the first finger to a stage. Returns the function to call on each frame,
 * which sends at most one move, also when only the camera has moved under a mouse at rest.
 */
export function connectPointer(canvas: HTMLCanvasElement, surface: Surface, signal: AbortSignal): () => void {
  let pressed: number | undefined;
  let latest: PointerEvent | undefined;
  let sent = { x: NaN, y: NaN };
  let ownsTouch = false;
  const { touchAction } = canvas.style;

  const send = (kind: PointerInput['kind'], event: PointerEvent): void => {
    const exact = surface.toWorld(event);
    // Hundredths are finer than any hand, and keep a recording short.
    const [x, y] = [exact.x, exact.y].map((n) => Math.round(n * 100) / 100);
    if (!Number.isFinite(x + y) || (kind === 'move' && x === sent.x && y === sent.y)) return;
    sent = { x, y };
    surface.send({ kind, x, y });
  };
  const onDown = (event: PointerEvent): void => {
    if (event.button !== 0 || pressed !== undefined || surface.takes(event)) return;
    pressed = event.pointerId;
    // The release is then heard outside the canvas too. An event that a script made has no pointer to capture.
    if (event.isTrusted) canvas.setPointerCapture(pressed);
    send('down', (latest = event));
  };
  const onMove = (event: PointerEvent): void => {
    if (pressed === undefined ? event.pointerType !== 'touch' : event.pointerId === pressed) latest = event;
  };
  const onUp = (event: PointerEvent): void => {
    if (event.pointerId !== pressed) return;
    pressed = undefined;
    // A cancelled touch has no place of its own.
    if (event.type === 'pointerup') send('up', event);
    else surface.send({ kind: 'up', ...sent });
    latest = event.pointerType === 'touch' ? undefined : latest;
  };

  canvas.addEventListener('pointerdown', onDown, { signal });
  canvas.addEventListener('pointermove', onMove, { signal });
  canvas.addEventListener('pointerup', onUp, { signal });
  canvas.addEventListener('pointercancel', onUp, { signal });
  canvas.addEventListener('pointerleave', () => pressed === undefined && (latest = undefined), { signal });
  signal.addEventListener('abort', () => ownsTouch && (canvas.style.touchAction = touchAction));
  return () => {
    if (!surface.isHeeded()) return;
    // Until now, a finger on the canvas has scrolled the page.
    if (!ownsTouch) canvas.style.touchAction = 'none';
    ownsTouch = true;
    if (latest) send('move', latest);
  };
}
