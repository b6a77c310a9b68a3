/** The gap between an overlay and the edges of its canvas. */
export const INSET = 8;
const WIDEST = 440;

/** Styles are set one element at a time, which needs no sheet in the canvas's root and passes any Content-Security-Policy. */
export function styled<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, css: string): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  element.style.cssText = `box-sizing: border-box; margin: 0; ${css}`;
  return element;
}

/** Lays an element over the foot of a canvas. It is the canvas's next sibling while it shows, and takes no room. */
export class Overlay {
  #shift = { x: 0, y: 0 };

  constructor(
    readonly canvas: HTMLCanvasElement,
    private readonly element: HTMLElement,
  ) {
    Object.assign(element.style, { position: 'absolute', borderRadius: '10px', boxShadow: '0 2px 10px #00000045' });
  }

  get focused(): Element | null {
    return (this.canvas.getRootNode() as Document | ShadowRoot).activeElement ?? null;
  }

  /** Call it on each frame. It measures both elements, which finds the place whatever the page's layout is. */
  show(raisedBy = 0): void {
    const { canvas, element } = this;
    if (!element.isConnected) canvas.after(element);
    element.style.width = `${Math.min(WIDEST, canvas.clientWidth - 2 * INSET)}px`;
    const [outer, inner] = [canvas.getBoundingClientRect(), element.getBoundingClientRect()];
    const scale = outer.width / canvas.offsetWidth || 1;
    const dx = (outer.left + outer.width / 2 - inner.left - inner.width / 2) / scale;
    const dy = (outer.bottom - inner.bottom) / scale - INSET - raisedBy;
    if (Math.abs(dx) < 1 && Math.abs(dy) < 1) return;
    this.#shift = { x: Math.round(this.#shift.x + dx), y: Math.round(this.#shift.y + dy) };
    element.style.translate = `${this.#shift.x}px ${this.#shift.y}px`;
  }

  hide(): void {
    if (this.element.contains(this.focused)) this.canvas.focus({ preventScroll: true });
    this.element.remove();
  }
}
