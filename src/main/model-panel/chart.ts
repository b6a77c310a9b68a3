import { h, setText } from '../code/element.ts';
import type { Series } from '../index.ts';
import type { Say } from './words.ts';

const SVG = 'http://www.w3.org/2000/svg';
/** The side of the square that the line is drawn in. CSS stretches it. */
const SIDE = 1000;

const brief = (value: number): string => String(Number.isInteger(value) ? value : Number(value.toPrecision(4)));

/** One series against time. Each has a scale of its own, so that a few wolves show beside much grass. */
export class Chart {
  readonly element: HTMLElement;
  private readonly svg = document.createElementNS(SVG, 'svg');
  private readonly line = document.createElementNS(SVG, 'polyline');
  private readonly latest = h('strong');
  private readonly ends = { high: h('span'), low: h('span'), from: h('span'), to: h('span') };
  private shown: Series | undefined;
  private count = 0;

  constructor(
    name: string,
    private readonly say: Say,
  ) {
    const { svg, ends } = this;
    svg.setAttribute('viewBox', `0 0 ${SIDE} ${SIDE}`);
    svg.setAttribute('preserveAspectRatio', 'none');
    svg.setAttribute('role', 'img');
    svg.append(this.line);
    this.element = h(
      'figure',
      {},
      h('figcaption', {}, h('span', { title: name }, name), this.latest),
      h('div', { class: 'values', 'aria-hidden': 'true' }, ends.high, ends.low),
      svg,
      h('div', { class: 'times', 'aria-hidden': 'true' }, ends.from, ends.to),
    );
  }

  show(series: Series): void {
    const { name, times, values, count } = series;
    if (series === this.shown && count === this.count) return;
    [this.shown, this.count] = [series, count];
    const [from, to] = [Math.min(...times), Math.max(...times)];
    const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
    const along = (value: number, least: number, most: number): number =>
      most > least ? Math.round(((value / 2 - least / 2) / (most / 2 - least / 2)) * SIDE) : 0;
    const points = values.map((value, i) => `${along(times[i], from, to)},${SIDE - along(value, low, high)}`);
    // A lone point is given twice, so that it shows as a dot.
    this.line.setAttribute('points', `${points[0]} ${points.join(' ')}`);
    const latest = brief(values.at(-1)!);
    setText(this.latest, latest);
    setText(this.ends.high, brief(high));
    setText(this.ends.low, brief(low));
    setText(this.ends.from, `${from.toFixed(1)} s`);
    setText(this.ends.to, `${to.toFixed(1)} s`);
    this.svg.setAttribute(
      'aria-label',
      this.say('{name} over time, now {latest}, on a scale from {low} to {high}', {
        name,
        latest,
        low: brief(low),
        high: brief(high),
      }),
    );
  }
}
