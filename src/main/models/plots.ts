import { Mistake } from '../../shared/values/mistake.ts';
import { describe, isRecord, type Value } from '../../shared/values/values.ts';

/** What `plotValue` has been given under one name. */
export interface Series {
  readonly name: string;
  /** The points in the order in which they came. A long series is thinned evenly, but ends with its latest point. */
  readonly times: readonly number[];
  readonly values: readonly number[];
  /** How many points there have been in all. */
  readonly count: number;
}

interface Kept {
  readonly name: string;
  times: number[];
  values: number[];
  count: number;
}

const MOST_SERIES = 100;
const LONGEST_NAME = 100;
const MOST_POINTS = 2048;

/** A series of `count` points keeps one in this many, and its latest. */
const strideFor = (count: number): number => 2 ** Math.max(0, Math.ceil(Math.log2(count / MOST_POINTS)));

const areNumbers = (list: unknown): list is number[] => Array.isArray(list) && list.every(Number.isFinite);

/** The series of a stage, in bounded memory. */
export class Plots {
  /** In the order of their first points. */
  readonly series = new Map<string, Kept>();

  add(name: string, time: number, value: number): void {
    const series = this.series.get(name) ?? this.open(name);
    const stride = strideFor(series.count);
    if (series.count && (series.count - 1) % stride) {
      series.times.pop();
      series.values.pop();
    }
    if (strideFor(++series.count) > stride)
      for (const key of ['times', 'values'] as const) series[key] = series[key].filter((_, index) => index % 2 === 0);
    series.times.push(time);
    series.values.push(value);
  }

  save(): Value {
    return structuredClone([...this.series.values()]) as unknown as Value;
  }

  restore(saved: Value): void {
    if (!Array.isArray(saved)) throw new Mistake(`series must be a list, got ${describe(saved)}`);
    for (const each of saved) {
      const { name, times, values, count } = isRecord(each) ? each : ({} as Record<string, unknown>);
      const isWhole =
        areNumbers(times) && areNumbers(values) && times.length === values.length && Number.isInteger(count);
      if (typeof name !== 'string' || !isWhole || !times.length || (count as number) < times.length)
        throw new Mistake('each series must have a name, a count, and as many times as values');
      Object.assign(this.open(name), { times: [...times], values: [...values], count });
    }
  }

  private open(name: string): Kept {
    if (!name || name.length > LONGEST_NAME)
      throw new Mistake(`plotValue: name must have from 1 to ${LONGEST_NAME} characters, got ${describe(name)}`);
    if (this.series.size === MOST_SERIES)
      throw new Mistake(`plotValue: a stage may have ${MOST_SERIES} series, and ${describe(name)} would be one more`);
    const series = { name, times: [], values: [], count: 0 };
    this.series.set(name, series);
    return series;
  }
}
