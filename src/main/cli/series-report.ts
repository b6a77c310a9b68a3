import { writeFileSync } from 'node:fs';
import type { Stage } from '../index.ts';
import { csvRow } from './csv.ts';
import { line } from './report.ts';

/** A series' column has its name, with `suffix` added for as long as another column has that name. */
export function columnFor(name: string, suffix: string, taken: readonly string[], series: readonly string[]): string {
  if (!taken.includes(name)) return name;
  let column = name;
  while (taken.includes(column) || series.includes(column)) column += suffix;
  return column;
}

/** Gathers every plotted point. Returns the function that writes them, a row for each time, to a file or else to standard output. */
export function recordSeries(stage: Stage, file: string | undefined): () => void {
  const columns = new Map<string, number>();
  const rows = new Map<number, number[]>();
  // A file that cannot be written is better heard of before the run than after it.
  if (file) writeFileSync(file, '', { flag: 'a' });
  stage.on('plot', ({ time, name, value }) => {
    if (!columns.has(name)) columns.set(name, columns.size);
    if (!rows.has(time)) rows.set(time, []);
    rows.get(time)![columns.get(name)!] = value;
  });
  return () => {
    const names = [...columns.keys()].sort();
    if (!names.length) line(process.stderr, 'warning: no script called plotValue, so the CSV has no series');
    const lines = [...rows]
      .sort(([a], [b]) => a - b)
      .map(([time, values]) => csvRow([time, ...names.map((name) => values[columns.get(name)!])]));
    const text = csvRow(['time', ...names.map((name) => columnFor(name, '_value', ['time'], names))]) + lines.join('');
    if (file) writeFileSync(file, text);
    else process.stdout.write(text);
  };
}
