import { Overlay, styled } from '../overlay/overlay.ts';

const CONE = 'M4 9.5v5h3.5L12 18.5v-13L7.5 9.5z';
const WAVES = 'M15.5 9a4.5 4.5 0 0 1 0 6M18 6.5a8 8 0 0 1 0 11';
const CROSS = 'M16 9.5l5 5m0-5l-5 5';

/** The button in the canvas's top right corner. */
export class MuteButton {
  readonly #button = styled(
    'button',
    'width: 36px; height: 36px; min-height: 0; padding: 6px; border: 0; background: #fff; color: #1d2433; line-height: 0; cursor: pointer',
  );
  readonly #icon = document.createElementNS('http://www.w3.org/2000/svg', 'path');
  readonly #overlay: Overlay;

  constructor(canvas: HTMLCanvasElement, onPress: () => void) {
    const svg = document.createElementNS('http://www.w3.org/2000/svg', 'svg');
    svg.setAttribute('viewBox', '0 0 24 24');
    svg.style.cssText =
      'fill: none; stroke: currentColor; stroke-width: 1.8; stroke-linecap: round; stroke-linejoin: round';
    svg.append(this.#icon);
    Object.assign(this.#button, { type: 'button', part: 'mute', ariaLabel: 'Mute', title: 'Mute' }).append(svg);
    // The keys must go on reaching the stage.
    this.#button.addEventListener('mousedown', (event) => event.preventDefault());
    this.#button.addEventListener('click', onPress);
    this.#overlay = new Overlay(canvas, this.#button);
  }

  /** Call it on each frame. */
  show(isSilent: boolean): void {
    if (this.#button.ariaPressed !== String(isSilent)) {
      this.#button.ariaPressed = String(isSilent);
      this.#icon.setAttribute('d', CONE + (isSilent ? CROSS : WAVES));
    }
    this.#overlay.showInCorner();
  }

  close(): void {
    this.#overlay.hide();
  }
}
