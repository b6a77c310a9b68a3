import { type ChildProcess, fork } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { messageOf } from '../../shared/values/mistake.ts';
import { Progress } from './progress.ts';
import type { Arguments } from './usage.ts';

/** The command line that makes a copy of the program do jobs for its parent. */
export const SERVE_JOBS = '--serve-jobs';

/** A kind of work that runs in other processes. Its set-up, inputs and outputs must survive `structuredClone`. */
export interface Job<Setup, Input, Output> {
  /** What another process knows it by. The job must be in the list in `main.ts`. */
  readonly name: string;
  /** Called once in each process. Returns the function that does one input. */
  prepare(setup: Setup): (input: Input) => Promise<Output>;
}

export type Outcome<Output> = { readonly output: Output } | { readonly error: string };

interface RunOptions<Output> {
  /** What the progress line says, such as "Marked". */
  readonly verb: string;
  /** The most processes. Default: one for each core. */
  readonly processes?: number;
  /** Called as each input ends, which may be out of order. */
  readonly onOutcome?: (outcome: Outcome<Output>, index: number) => void;
}

/** The value of `--jobs`, for `processes`. */
export function jobsOption(args: Arguments): number | undefined {
  return args.number('jobs', 'a whole number from 1 to 256', (n) => Number.isInteger(n) && n >= 1 && n <= 256);
}

function ask<Output>(child: ChildProcess, input: unknown): Promise<Outcome<Output>> {
  return new Promise((resolve) => {
    const end = (outcome: Outcome<Output>): void => {
      child.off('message', end).off('exit', exited).off('error', failed);
      resolve(outcome);
    };
    const exited = (code: number | null, signal: string | null): void =>
      end({ error: `its process ended early (${signal ?? `status ${code}`})` });
    const failed = (error: Error): void => (child.kill(), end({ error: error.message }));
    child.on('message', end).on('exit', exited).on('error', failed).send({ input });
  });
}

/**
 * Does every input, on all cores, with progress on standard error. Returns the outcomes in the inputs'
 * order. An input that throws, or ends its process, has an `error`, and the others go on.
 */
export async function runJobs<Setup, Input, Output>(
  job: Job<Setup, Input, Output>,
  setup: Setup,
  inputs: readonly Input[],
  { verb, processes = availableParallelism(), onOutcome }: RunOptions<Output>,
): Promise<Outcome<Output>[]> {
  const outcomes: Outcome<Output>[] = [];
  const progress = new Progress(verb, inputs.length);
  let next = 0;
  const work = async (): Promise<void> => {
    let child: ChildProcess | undefined;
    try {
      while (next < inputs.length) {
        const index = next++;
        if (!child?.connected || child.killed) {
          child = fork(process.argv[1], [SERVE_JOBS], { serialization: 'advanced', stdio: ['ignore', 2, 2, 'ipc'] });
          child.send({ name: job.name, setup });
        }
        const outcome = (outcomes[index] = await ask<Output>(child, inputs[index]));
        progress.clear();
        onOutcome?.(outcome, index);
        progress.advance();
      }
    } finally {
      next = inputs.length;
      child?.kill();
    }
  };
  await Promise.all(Array.from({ length: Math.min(processes, inputs.length) }, work)).finally(() => progress.clear());
  return outcomes;
}

/** The other side of `runJobs`. The process ends with its parent. */
export function serveJobs(jobs: readonly Job<never, never, unknown>[]): void {
  let perform: (input: never) => Promise<unknown>;
  process.on('disconnect', () => process.exit());
  process.on('message', (message: { name: string; setup: never } | { input: never }) => {
    if ('name' in message) perform = jobs.find(({ name }) => name === message.name)!.prepare(message.setup);
    else
      void perform(message.input).then(
        (output) => process.send!({ output }),
        (error: unknown) => process.send!({ error: messageOf(error) }),
      );
  });
}
