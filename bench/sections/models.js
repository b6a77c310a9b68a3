// Crowds that sense and decide on every tick, beside AgentScript and plain generators. These run in Node.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { atMost, ms, table, times, whole } from '../report.js';

const sides = {
  generators: 'Plain generators',
  agentscript: 'AgentScript',
  native: 'JavaScript, native engine',
  lua54: 'Lua 5.4',
  lua53: 'Lua 5.3',
  js: 'JavaScript, QuickJS',
};
const engines = Object.keys(sides).slice(2);

/** Each trial has a process of its own, so that no side inherits a heap. */
function inProcess(file, ...args) {
  const stdio = ['ignore', 'pipe', 'inherit'];
  return JSON.parse(execFileSync(process.execPath, [`bench/models/${file}`, ...args.map(String)], { stdio }));
}

function trial(model, side, options) {
  const flags = Object.entries(options).flatMap(([name, value]) => [`--${name}`, value]);
  return inProcess('trial.js', model, side, ...flags);
}

/** Runs the trials in turn, for some rounds, and keeps the fastest run of each: noise only ever adds. */
function fastest(trials, rounds) {
  const runs = Array.from({ length: rounds }, () => trials.map((each) => trial(...each)));
  return trials.map((_, i) => runs.map((round) => round[i]).sort((a, b) => a.ms - b.ms)[0]);
}

function assertNear(side, name, found, expected, share) {
  const message = `${sides[side]} did other work than the generators: ${name} is ${found} against ${expected}`;
  assert.ok(Math.abs(found - expected) <= Math.abs(expected) * share, message);
}

/** `check` compares a side's work with the generators'. `targets` are the most times as long as AgentScript. */
function compare(model, title, { count, rounds }, check, targets = {}) {
  const agents = Math.max(200, count / 5);
  const trials = [
    ...Object.keys(sides).map((side) => [model, side, { agents }]),
    ...engines.map((side) => [model, side, { agents, workers: 2 }]),
  ];
  const runs = fastest(trials, rounds(2));
  const [limit, peer] = runs;
  const rows = runs.map((run, i) => {
    const [, side, { workers }] = trials[i];
    check(side, run.work, limit.work);
    const ratio = run.ms / peer.ms;
    return [
      `${sides[side]}${workers ? `, ${workers} workers` : ''}`,
      ms(run.ms),
      ms(run.cpuMs),
      targets[side] ? `${atMost(ratio, targets[side])}, target ${targets[side]} ×` : times(ratio),
      ...Object.keys(limit.work)
        .map((name) => run.work[name])
        .map((value) => (value < 100 && value % 1 ? value.toFixed(3) : whole(value))),
    ];
  });
  const header = [`${whole(agents)} ${title}`, 'A tick', 'Its CPU', 'Against AgentScript', ...Object.keys(limit.work)];
  table(header, rows);
}

export function flock(scale) {
  const check = (side, work, expected) => {
    // AgentScript's birds do not see across the edges, and each sees where those before it have just flown.
    if (side === 'agentscript') return assertNear(side, 'neighbours', work.neighbours, expected.neighbours, 0.2);
    for (const name of Object.keys(expected)) assertNear(side, name, work[name], expected[name], 1e-4);
  };
  compare('flock', 'birds', scale, check, { native: 1, lua54: 2, lua53: 3, js: 3 });
}

/** Each side has its own luck, so its counts may differ by a share that shrinks as the crowd grows. */
const allowing =
  (shares, { count }) =>
  (side, work, expected) => {
    const luck = Math.sqrt(2000 / Math.max(200, count / 5));
    for (const [name, share] of Object.entries(shares))
      assertNear(side, name, work[name], expected[name], share * luck);
  };

export function wolves(scale) {
  compare('wolves', 'wolves and sheep', scale, allowing({ steps: 0.1, sheep: 0.25, wolves: 0.25, grass: 0.25 }, scale));
}

export function ants(scale) {
  compare('ants', 'ants', scale, allowing({ steps: 0, scent: 1e-9, turns: 0.06, spread: 0.45 }, scale));
}

/** Ten times the agents, in a world ten times as large. Birds gather as they fly, so both flocks are of one age. */
export function tenfold({ count, small: isSmall }) {
  const agents = Math.max(200, count / 5);
  const rows = Object.entries(sides).map(([side, name]) => {
    const [small, large] = inProcess('tenfold.js', side, agents, isSmall ? 5 : 30);
    const work = large.work.neighbours / small.work.neighbours;
    assert.ok(Math.abs(work - 10) < (isSmall ? 2 : 0.5), `${name}: the larger flock met ${work} times the neighbours`);
    const ratio = large.ms / small.ms;
    return [name, ms(small.ms), ms(large.ms), engines.includes(side) ? atMost(ratio, 12) : times(ratio)];
  });
  table(['Flock', `${whole(agents)} birds`, whole(agents * 10), 'Ratio (target 12 ×)'], rows);
}
