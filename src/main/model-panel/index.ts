import { translate } from '../../shared/translate.ts';
import { h } from '../code/element.ts';
import type { Stage } from '../index.ts';
import { Chart } from './chart.ts';
import css from './model-panel.css?inline';
import { Slider } from './slider.ts';
import type { Say } from './words.ts';

/**
 * A slider for each parameter of a stage, and a chart for each series. It only reads the stage, and
 * keeps its controls from one stage to the next, so that a reload does not take the keyboard's focus.
 */
export class ModelPanel {
  readonly element = h('div', { class: 'model-panel', part: 'model' });
  private readonly root = this.element.attachShadow({ mode: 'open' });
  private readonly sliderBox = h('div', { class: 'sliders', role: 'group' });
  private readonly chartBox = h('div', { class: 'charts', role: 'group' });
  private readonly sliders = new Map<string, Slider>();
  private readonly charts = new Map<string, Chart>();
  private stage: Stage | undefined;
  private styledFor: Document | undefined;

  /** `onParameter` hears of each move of a slider, and is to pass it on to the stage. */
  constructor(
    private readonly onParameter: (name: string, value: number) => void,
    private readonly say: Say = (word, values) => translate({}, word, values),
    private readonly only?: 'sliders' | 'charts',
  ) {
    this.sliderBox.setAttribute('aria-label', say('Parameters'));
    this.chartBox.setAttribute('aria-label', say('Charts'));
    this.root.append(this.sliderBox, this.chartBox);
  }

  show(stage: Stage | undefined): void {
    this.stage = stage;
    this.draw();
  }

  /** Call it on each frame. It touches only what has changed. */
  draw(): void {
    this.adoptStyles();
    const { parameters = {} } = (this.only !== 'charts' && this.stage) || {};
    const { series = [] } = (this.only !== 'sliders' && this.stage) || {};
    match(
      this.sliderBox,
      this.sliders,
      Object.keys(parameters),
      (name) => new Slider(name, this.onParameter, this.say),
    );
    for (const [name, slider] of this.sliders) slider.show(parameters[name]);
    const names = series.map(({ name }) => name);
    match(this.chartBox, this.charts, names, (name) => new Chart(name, this.say));
    for (const each of series) this.charts.get(each.name)!.show(each);
  }

  /** A constructed sheet needs no 'unsafe-inline', but belongs to one document, and a player may move to another. */
  private adoptStyles(): void {
    const { ownerDocument } = this.element;
    if (this.styledFor === ownerDocument || !ownerDocument.defaultView) return;
    const sheet = new ownerDocument.defaultView.CSSStyleSheet();
    sheet.replaceSync(css);
    this.root.adoptedStyleSheets = [sheet];
    this.styledFor = ownerDocument;
  }
}

/** Makes `box` hold one part for each name. */
function match<Part extends { readonly element: HTMLElement }>(
  box: HTMLElement,
  parts: Map<string, Part>,
  names: readonly string[],
  make: (name: string) => Part,
): void {
  if (names.length === parts.size && names.every((name) => parts.has(name))) return;
  for (const name of parts.keys()) if (!names.includes(name)) parts.delete(name);
  for (const name of names) if (!parts.has(name)) parts.set(name, make(name));
  box.replaceChildren(...names.map((name) => parts.get(name)!.element));
}
