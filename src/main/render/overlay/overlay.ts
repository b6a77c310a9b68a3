/** The gap between an overlay and the edges of its canvas. */
export const INSET = 8;
const WIDEST = 440;

/** Styles are set one element at a time, which needs no sheet in the canvas's root and passes any Content-Security-Policy. */
export function styled<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, css: string): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  element.style.cssText = `box-sizing: border-box; margin: 0; ${css}`;
  return element;
}

/** Lays an element over a canvas. It is the canvas's next sibling while it shows, and takes no room. */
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

  /** Centres it over the foot. Call it on each frame. */
  show(raisedBy = 0): void {
    this.element.style.width = `${Math.min(WIDEST, this.canvas.clientWidth - 2 * INSET)}px`;
    this.#align(0.5, 1, 0, -INSET - raisedBy);
  }

  /** Puts it at the top right. Call it on each frame. */
  showInCorner(): void {
    this.#align(1, 0, -INSET, INSET);
  }

  /**
   * Lays the point that is so far across and down the element on that point of the canvas, plus an offset.
   * It measures both, which finds the place whatever the page's layout is.
   */
  #align(across: number, down: number, x: number, y: number): void {
    const { canvas, element } = this;
    if (!element.isConnected) canvas.after(element);
    const [outer, inner] = [canvas.getBoundingClientRect(), element.getBoundingClientRect()];
    const scale = outer.width / canvas.offsetWidth || 1;
    const dx = (outer.left - inner.left + across * (outer.width - inner.width)) / scale + x;
    const dy = (outer.top - inner.top + down * (outer.height - inner.height)) / scale + y;
    if (Math.abs(dx) < 1 && Math.abs(dy) < 1) return;
    this.#shift = { x: Math.round(this.#shift.x + dx), y: Math.round(this.#shift.y + dy) };
    element.style.translate = `${this.#shift.x}px ${this.#shift.y}px`;
  }

  hide(): void {
    if (this.element.contains(this.focused)) this.canvas.focus({ preventScroll: true });
    this.element.remove();
  }
}
