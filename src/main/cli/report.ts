import { printable } from '../../shared/printable.ts';
import { placeOfWarning, warningText } from '../../shared/warnings.ts';
import type { Fault, Stage, Warning } from '../index.ts';
import { adviceOn } from './stage-flags.ts';

/** Writes text that users chose, with its later lines indented so that none can pass for ours. */
export function line(stream: NodeJS.WriteStream, text: string): void {
  stream.write(`${printable(text).replaceAll('\n', '\n    ')}\n`);
}

/** Rounds off the crumbs of arithmetic. */
const tidy = (n: number, digits: number): number => Number(n.toFixed(digits)) + 0;

export interface Report {
  finish(endedByItself: boolean): void;
}

/** Calls `show` with the first warning of each place. */
function onNewWarning(stage: Stage, show: (warning: Warning) => void): void {
  const places = new Set<string>();
  stage.on('warning', (warning) => {
    const place = placeOfWarning(warning);
    if (!places.has(place)) show(warning);
    places.add(place);
  });
}

export function jsonReport(stage: Stage): Report {
  const prints: { time: number; actor: string; text: string }[] = [];
  const faults: object[] = [];
  const warnings: object[] = [];
  onNewWarning(stage, ({ actor, file, line: at, message }) =>
    warnings.push({ actor: actor?.name ?? null, file, line: at, message }),
  );
  stage.on('print', ({ time, actor, text }) => prints.push({ time, actor: actor.name, text }));
  stage.on('fault', ({ actor, file, line: at, message, from }) =>
    faults.push({ actor: actor.name, file, line: at, message, from }),
  );
  return {
    finish() {
      const actors = stage.actors.map(({ name, x, y, heading, state }) => ({ name, x, y, heading, state }));
      const values = stage.shownValues.size ? Object.fromEntries(stage.shownValues) : undefined;
      const json = JSON.stringify({ time: tidy(stage.time, 9), actors, prints, faults, warnings, values });
      process.stdout.write(`${printable(json)}\n`);
    },
  };
}

const MOST_ROWS = 20;

export function textReport(stage: Stage, stdout: NodeJS.WriteStream): Report {
  const { stderr } = process;
  const advice = new Set<string | undefined>();
  for (const event of ['fault', 'warning'] as const) stage.on(event, ({ message }) => advice.add(adviceOn(message)));
  const say = (time: number, text: string): void => line(stdout, `${time.toFixed(2).padStart(7)}s  ${text}`);
  /** Each distinct fault is written once, and the other actors that had it are counted. */
  const twins = new Map<string, Fault[]>();
  stage.on('print', ({ time, actor, text }) => say(time, `${actor.name}: ${text}`));
  stage.on('say', ({ time, actor, text }) => say(time, `${actor.name} says: ${text}`));
  stage.on('ask', ({ time, actor, text, choices, problem }) =>
    say(
      time,
      `${actor.name} asks: ${problem ? `${problem} ` : ''}${text}${choices ? ` [${choices.join(' / ')}]` : ''}`,
    ),
  );
  stage.on('sound', ({ time, actor, name }) => say(time, `${actor.name} plays: ${name}`));
  onNewWarning(stage, (warning) => line(stderr, warningText(warning)));
  stage.on('restart', ({ time, actor }) => say(time, `${actor.name} starts again, on a new worker`));
  stage.on('fault', (fault) => {
    const from = fault.from ? `${fault.from.file}:${fault.from.line}: in ` : '';
    const text = `${from}${fault.file}:${fault.line}: ${fault.message}`;
    if (twins.has(text)) return void twins.get(text)!.push(fault);
    twins.set(text, []);
    line(stderr, `${text} (${fault.actor.name}, at ${fault.time.toFixed(2)}s)`);
  });
  return {
    finish(endedByItself) {
      for (const [text, { length }] of twins)
        if (length) line(stderr, `${text} (${length} more actor${length > 1 ? 's' : ''})`);
      for (const text of advice) if (text) line(stderr, text);
      line(stdout, `${endedByItself ? 'Ended' : 'Reached the time limit'} at ${tidy(stage.time, 2)}s.`);
      for (const [label, value] of stage.shownValues) line(stdout, `  ${label}: ${value}`);
      const shown = stage.actors.slice(0, MOST_ROWS);
      const width = Math.max(...shown.map(({ name }) => name.length));
      for (const { name, x, y, heading, state } of shown) {
        line(
          stdout,
          `  ${name.padEnd(width)}  ${state.padEnd(7)}  at ${tidy(x, 2)}, ${tidy(y, 2)}  heading ${tidy(heading, 2)}°`,
        );
      }
      if (stage.actors.length > MOST_ROWS)
        line(stdout, `  and ${stage.actors.length - MOST_ROWS} more; --json lists them all`);
    },
  };
}
