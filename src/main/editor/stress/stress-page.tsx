import { type ReactNode, useEffect, useRef } from 'react';
import { share, whole } from '../../crowd/figures.ts';
import { type Crowd, crowdEngines } from '../../crowd/open-crowd.ts';
import { workloads } from '../../crowd/workloads.ts';
import { Plot, type PlotProps } from './plot.tsx';
import { type Sample, startCrowd, stopCrowd, useStress } from './stress-run.ts';
import './stress.css';

const ms = (value: number): string => `${value < 100 ? value.toFixed(1) : whole(value)} ms`;

type Figure = Exclude<keyof Sample, 'idle' | 'behind'>;
const plots: [title: string, lines: Record<string, Figure>, format: PlotProps['format'], least: number][] = [
  ['Time stalled', { '': 'stalled' }, share, 0.1],
  ['Lag behind the clock', { '': 'lag' }, share, 0.1],
  ['Frame time', { '': 'frameMs' }, ms, 50],
  ['Main thread', { stage: 'mainFrameMs', drawing: 'drawMs' }, ms, 5],
  ['Commands a second', { '': 'commandsPerSecond' }, whole, 100],
  ['Queue depth', { '': 'queued' }, whole, 100],
  ['Resume latency', { p50: 'latencyP50Ms', p99: 'latencyP99Ms' }, ms, 50],
];

const numbers = [
  { name: 'actors', label: 'Actors', min: 100, max: 100_000, defaultValue: 5000, required: true },
  { name: 'workers', label: 'Workers', min: 1, max: 16, placeholder: 'auto' },
  { name: 'commandCap', label: 'Cap', min: 1, max: 1000, defaultValue: 20, required: true },
  { name: 'frameBudgetMs', label: 'Budget (ms)', min: 0.1, max: 100, step: 0.1, defaultValue: 4, required: true },
];
const choices = [
  { name: 'workload', label: 'Workload', options: Object.entries(workloads).map(([key, { title }]) => [key, title]) },
  { name: 'engine', label: 'Language', options: Object.entries(crowdEngines) },
];

function readCrowd(form: HTMLFormElement): Crowd {
  const given = Object.fromEntries(new FormData(form));
  const counts = numbers.map(({ name }) => [name, Number(given[name]) || undefined]);
  return { ...given, ...Object.fromEntries(counts) } as Crowd;
}

function Verdict(): ReactNode {
  const { phase, spawned, samples, problem } = useStress();
  const behind = phase === 'running' && samples.at(-1)?.behind;
  const running = `${whole(spawned)} actors: ${behind ? 'behind the clock' : samples.length ? 'keeping up' : 'starting'}`;
  return (
    <div className="bar">
      <b role="status" className={behind ? 'behind' : ''}>
        {{ spawning: `Spawning… ${whole(spawned)}`, running, stopped: 'Stopped' }[phase]}
      </b>
      <span role="alert" className="grow behind">
        {problem}
      </span>
    </div>
  );
}

function Plots(): ReactNode {
  const samples = useStress((state) => state.samples);
  return (
    <section className="plots" aria-label="The last 30 seconds">
      {plots.map(([title, lines, format, least]) => (
        <Plot
          key={title}
          {...{ title, format, least }}
          lines={Object.entries(lines).map(([name, figure]) => [name, samples.map((sample) => sample[figure])])}
        />
      ))}
    </section>
  );
}

export function StressPage(): ReactNode {
  const [form, canvas] = [useRef<HTMLFormElement>(null), useRef<HTMLCanvasElement>(null)];
  const drawing = useStress((state) => state.drawing);
  const start = (): void => void startCrowd(readCrowd(form.current!), canvas.current!);
  useEffect(start, []);
  return (
    <>
      <header>
        <h1>stagecue stress test</h1>
        <form ref={form} className="crowd" onSubmit={(event) => (event.preventDefault(), start())}>
          {choices.map(({ name, label, options }) => (
            <label key={name}>
              <span id={name}>{label}</span>
              <select name={name} aria-labelledby={name} onChange={() => form.current!.requestSubmit()}>
                {options.map(([key, title]) => (
                  <option key={key} value={key}>
                    {title}
                  </option>
                ))}
              </select>
            </label>
          ))}
          {numbers.map(({ label, ...field }) => (
            <label key={field.name}>
              {label}
              <input type="number" {...field} />
            </label>
          ))}
          <button className="primary">Start</button>
          <button type="button" onClick={stopCrowd}>
            Stop all
          </button>
          <button type="button" aria-pressed={drawing} onClick={() => useStress.setState({ drawing: !drawing })}>
            Draw
          </button>
        </form>
        <a href="./">Editor</a>
      </header>
      <main className="stress">
        <section className="card stage" aria-label="Crowd">
          <Verdict />
          <canvas ref={canvas} role="img" aria-label="The crowd" />
        </section>
        <Plots />
      </main>
    </>
  );
}
