import { type Endpoint, expose, transfer } from 'comlink';
import nodeEndpoint, { type NodeEndpoint } from 'comlink/dist/esm/node-adapter.mjs';
import type { Language } from '../shared/actor-spec.ts';
import { transferOnce } from '../shared/protocol/batch.ts';
import { builtInCommands } from '../shared/commands.ts';
import type { LoadedScript, Reply, WorkerApi } from '../shared/protocol/worker-api.ts';
import { Debugging } from './scheduler/debugging.ts';
import type { FullEngine, FullHost } from './engines/extras.ts';
import { Exchange } from './exchange.ts';
import { Library } from './scheduler/library.ts';
import { Mirror } from './world/mirror.ts';
import { Heartbeat } from './scheduler/heartbeat.ts';
import { Gate } from './scheduler/gate.ts';
import { dispatch } from './commands/dispatch.ts';
import { Scheduler } from './scheduler/scheduler.ts';
import type { JournalGate } from './journal/journal-gate.ts';
import type { JournalScheduler } from './journal/journal-scheduler.ts';
import type { journalling } from './journal/journalling.ts';
import * as lent from './scheduler/lent.ts';
import { runScript } from './scheduler/run-script.ts';

function parentEndpoint(): Endpoint {
  const threads = globalThis.process?.getBuiltinModule?.('node:worker_threads');
  return threads?.parentPort ? nodeEndpoint(threads.parentPort as unknown as NodeEndpoint) : (globalThis as Endpoint);
}

function loadJournalling(script: LoadedScript): typeof journalling {
  // The members of a namespace are getters, and those of its copy are not.
  Object.assign(globalThis, { stagecueLent: { ...lent } });
  const failure = runScript(script);
  if (failure) throw new Error(`the code for resumable saves could not be loaded: ${failure}`);
  return Reflect.get(globalThis, 'stagecueJournal');
}

/** Turns this worker into a server for one engine. */
export function serve(
  language: Language,
  createEngine: (host: FullHost) => FullEngine | Promise<FullEngine>,
  builtInModules: Readonly<Record<string, string>>,
): void {
  transferOnce();
  const endpoint = parentEndpoint();
  const heartbeat = new Heartbeat((beat) => endpoint.postMessage(beat));
  let debugging: Debugging | undefined;
  let engine: FullEngine;
  let library: Library;
  let scheduler: Scheduler;
  let journalled: JournalScheduler | undefined;
  let exchange: Exchange;

  const api: WorkerApi = {
    async load(settings, journal) {
      const recording = journal && loadJournalling(journal);
      const mirror = new Mirror(settings.wrap);
      if (settings.debug)
        debugging = new Debugging(
          (halt) => endpoint.postMessage({ beat: halt.process, halt }),
          ({ launch }, file) => library.textOf(launch.sources, file),
        );
      const gate = new (recording?.JournalGate ?? Gate)(settings, mirror, dispatch, heartbeat, debugging);
      gate.engine = engine = await createEngine(gate);
      for (const command of builtInCommands) engine.define(command);
      mirror.onForget = (handle) => engine.forget?.(handle);
      gate.budget.patience = engine.patience;
      gate.library = library = new Library(engine, language, settings, builtInModules, heartbeat);
      journalled = recording && new recording.JournalScheduler(gate as JournalGate, mirror);
      scheduler = journalled ?? new Scheduler(gate, mirror);
      const sendAhead = (part: Reply): void => endpoint.postMessage(part, [part.reports.numbers.buffer]);
      exchange = new Exchange(gate, mirror, scheduler, heartbeat, sendAhead, journalled);
    },
    loadTypeScript: (script) => library.typeScript.load(script),
    define: (command) => engine.define(command),
    compile(source, modules) {
      library.add(source);
      return library.problemOf(source.id, modules);
    },
    inform: (news) => exchange.inform(news),
    async exchange(request) {
      // Lua 5.4 throws at many a wait, and in a microtask V8 prepares no error message for a throw.
      await Promise.resolve();
      heartbeat.beginExchange(request);
      const reply = exchange.answer(request);
      return reply instanceof Promise ? reply : transfer(reply, [reply.reports.numbers.buffer]);
    },
    survey: () => journalled!.survey(),
    debug(request) {
      if (request.kind === 'evaluate') return scheduler.prompt(request.process, request.source, request.frame);
      if (request.kind === 'locals') return scheduler.prompt(request.process, '', 0, 'locals');
      if (request.kind !== 'stops') return void debugging?.obey(request);
      const program = library.script(request.source);
      return [true, program instanceof Error ? [] : [...program.stops]];
    },
  };
  expose(api, endpoint);
}
