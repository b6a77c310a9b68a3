import { h } from '../code/element.ts';
import type { ParameterSpec } from '../index.ts';
import type { Say } from './words.ts';

/** Whole numbers go by ones, unless the range is 0 to 1. Others go by a power of ten near a hundredth of the range. */
function stepOf({ value, range: [low, high] = [0, 1], step }: ParameterSpec): number {
  if (step) return step;
  if ([value, low, high].every(Number.isInteger) && high - low > 1) return 1;
  return Number(`1e${Math.min(-1, Math.round(Math.log10(high - low)) - 2)}`);
}

/** One parameter: a slider if it has a range, and a box for an exact number. */
export class Slider {
  readonly element: HTMLElement;
  private readonly slider: HTMLInputElement;
  private readonly box: HTMLInputElement;
  private shown: ParameterSpec | undefined;
  private step = Infinity;

  constructor(name: string, onParameter: (name: string, value: number) => void, say: Say) {
    const slider = (this.slider = h('input', { type: 'range', 'aria-label': name }));
    const box = (this.box = h('input', {
      type: 'number',
      step: 'any',
      required: '',
      'aria-label': say('{name}, as a number', { name }),
    }));
    this.element = h('div', { class: 'slider' }, h('span', { title: name }, name), box, slider);
    slider.addEventListener('input', () => {
      box.value = slider.value;
      onParameter(name, slider.valueAsNumber);
    });
    box.addEventListener('change', () => {
      if (box.reportValidity()) onParameter(name, box.valueAsNumber);
    });
    box.addEventListener('blur', () => {
      if (!box.validity.valid) box.value = String(this.shown?.value);
    });
  }

  show(parameter: ParameterSpec): void {
    if (parameter === this.shown) return;
    const { value, range } = (this.shown = parameter);
    // A slider of fractions that is dragged over a whole number must not start to go by ones.
    this.step = parameter.step ?? Math.min(this.step, stepOf(parameter));
    this.slider.hidden = !range;
    if (range) Object.assign(this.slider, { min: range[0], max: range[1], step: this.step, value });
    this.box.value = String(value);
  }
}
