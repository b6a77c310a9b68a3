import { parse } from 'csv-parse/sync';
import { messageOf } from '../../shared/values/mistake.ts';
import { csvRow } from './csv.ts';
import { columnFor } from './series-report.ts';

export interface Row {
  /** The value of each parameter, and then the seed. */
  readonly run: readonly number[];
  /** The last value of each series, by its column. */
  readonly last: ReadonlyMap<string, number>;
  /** Why it failed, if it did. */
  readonly error: string | undefined;
}

const OUTCOME = ['status', 'error'];

/** A heading as it reads once it has been written, which may differ in order to stay text. */
const asWritten = (heading: string): string => parse(csvRow([heading]))[0][0].trim();

/** The results of a sweep, with a row for each run and a column for each series that any has plotted. */
export class SweepTable {
  private readonly inputs: string[];
  private readonly rows = new Map<string, Row>();
  private series: string[] = [];
  private readonly headings = new Map<string, string>();

  constructor(parameters: readonly string[]) {
    this.inputs = [...parameters.map((name) => asWritten(columnFor(name, '_set', ['seed'], parameters))), 'seed'];
  }

  get header(): string {
    return csvRow([...this.inputs, ...this.series, ...OUTCOME]);
  }

  hasSucceeded(run: readonly number[]): boolean {
    const row = this.rows.get(run.join());
    return !!row && row.error === undefined;
  }

  /** Returns the run's line, under the header as it is now. */
  add(run: readonly number[], values: ReadonlyMap<string, number>, error: string | undefined): string {
    const names = [...values.keys()].map((name) => {
      if (!this.headings.has(name)) this.headings.set(name, asWritten(name));
      return this.headings.get(name)!;
    });
    const taken = [...this.inputs, ...OUTCOME];
    const last = new Map([...values.values()].map((value, i) => [columnFor(names[i], '_last', taken, names), value]));
    return this.lineOf(this.put({ run, last, error: error?.replace(/\s+/g, ' ') }));
  }

  /** The rows of these runs in their order, and then any others that were read. */
  text(runs: readonly (readonly number[])[]): string {
    const keys = new Set([...runs.map((run) => run.join()), ...this.rows.keys()]);
    const rows = [...keys].flatMap((key) => this.rows.get(key) ?? []);
    return this.header + rows.map((row) => this.lineOf(row)).join('');
  }

  /** Takes in what sweeps have written. It may be several files end to end, each with its header. */
  read(file: string, text: string): void {
    const fail = (line: number, message: string): never => {
      throw Object.assign(new Error(`${message}, so this sweep cannot go on from it`), { file, line });
    };
    // A sweep that was killed may have written half of its last row.
    const end = Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r')) + 1;
    const whole = end && !text.endsWith(',ok,') ? text.slice(0, end) : text;
    let records: { record: string[]; info: { lines: number } }[] = [];
    try {
      const options = {
        relax_column_count: true,
        skip_records_with_empty_values: true,
        record_delimiter: ['\r\n', '\n', '\r'],
      };
      records = parse(whole, { ...options, info: true }) as unknown as typeof records;
    } catch (error) {
      fail((error as { lines?: number }).lines ?? 1, `it is not CSV with commas (${messageOf(error)})`);
    }
    const width = this.inputs.length;
    let series: string[] | undefined;
    for (const { record: padded, info } of records) {
      const record = padded.map((cell) => cell.replace(/^\uFEFF/, '').trim());
      if (!series || record.at(-2) === 'status') {
        if (record.length === 1 && /[;\t]/.test(record[0]))
          fail(info.lines, 'its columns are parted by semicolons or tabs, not commas');
        if ([...record.slice(0, width), ...record.slice(-2)].join('\n') !== [...this.inputs, ...OUTCOME].join('\n'))
          fail(
            info.lines,
            `its columns must be ${this.inputs.join(', ')}, the series, status and error, but are ${record.slice(0, 20).join(', ')}`,
          );
        series = record.slice(width, -2);
        continue;
      }
      const expected = width + series.length + OUTCOME.length;
      if (record.length !== expected)
        fail(info.lines, `this row has ${record.length} cells, and its header ${expected}`);
      const [status, error] = record.slice(-2);
      if (status !== 'ok' && status !== 'failed') fail(info.lines, `status must be ok or failed, but is "${status}"`);
      const numberAt = (index: number): number =>
        record[index] && Number.isFinite(Number(record[index]))
          ? Number(record[index])
          : fail(info.lines, `cell ${index + 1} must be a number, but is "${record[index]}"`);
      const run = this.inputs.map((_, index) => numberAt(index));
      const last = new Map(
        series.flatMap((name, i) => (record[width + i] ? [[name, numberAt(width + i)] as const] : [])),
      );
      if (!this.hasSucceeded(run)) this.put({ run, last, error: status === 'ok' ? undefined : error });
    }
  }

  private put(row: Row): Row {
    this.rows.set(row.run.join(), row);
    const fresh = [...row.last.keys()].filter((name) => !this.series.includes(name));
    if (fresh.length) this.series = [...this.series, ...fresh].sort();
    return row;
  }

  private lineOf({ run, last, error }: Row): string {
    return csvRow([...run, ...this.series.map((name) => last.get(name)), error === undefined ? 'ok' : 'failed', error]);
  }
}
