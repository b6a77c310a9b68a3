import type { ReactNode } from 'react';

/** How many samples fill a plot's width. */
export const SPAN = 60;

export interface PlotProps {
  readonly title: string;
  /** Each has its name, which may be empty, and its samples, oldest first. */
  readonly lines: readonly (readonly [string, readonly number[]])[];
  readonly format: (value: number) => string;
  /** The scale reaches this at the least, so that noise near zero does not look like trouble. */
  readonly least: number;
}

/** The first of 1, 2, 5, 10, 20… that holds the value. */
function roundUp(value: number): number {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * [1, 2, 5, 10].find((step) => step * power >= value * 0.999)!;
}

export function Plot({ title, lines, format, least }: PlotProps): ReactNode {
  const top = roundUp(Math.max(least, ...lines.flatMap(([, values]) => values)));
  const points = (values: readonly number[]): string =>
    values.map((value, i) => `${SPAN - values.length + i},${1 - value / top}`).join(' ');
  return (
    <figure className="card plot" aria-label={title}>
      <figcaption>
        <span className="grow">{title}</span>
        {lines.map(([name, values], i) => (
          <span key={name} className={`line${i}`}>
            {name} <b>{values.length ? format(values.at(-1)!) : '–'}</b>
          </span>
        ))}
      </figcaption>
      <small className="faint">{format(top)}</small>
      <svg viewBox={`0 0 ${SPAN - 1} 1`} preserveAspectRatio="none" aria-hidden>
        <path d={`M0 0H${SPAN - 1}M0 1H${SPAN - 1}`} />
        {lines.map(([name, values], i) => (
          <polyline key={name} className={`line${i}`} points={points(values)} />
        ))}
      </svg>
    </figure>
  );
}
