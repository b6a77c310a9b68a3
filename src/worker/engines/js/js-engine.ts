import { builtInCommands, type Command } from '../../../shared/commands.ts';
import type { Value } from '../../../shared/values/values.ts';
import type { Program } from '../engine.ts';
import type { FullEngine, FullHost, FullRealm } from '../extras.ts';
import type { Wait } from '../wait.ts';
import { JsRealm } from './js-realm.ts';
import { JsRequests } from './js-requests.ts';
import { type Requests, rowOf, type Vm } from './vm.ts';

/** JavaScript and TypeScript, on either VM. */
export class JsEngine implements FullEngine {
  readonly patience = 25_000_000;
  private lastRealm = 0;

  private constructor(
    private readonly vm: Vm,
    private readonly requests: JsRequests,
  ) {}

  static async create(host: FullHost, createVm: (requests: Requests) => Vm | Promise<Vm>): Promise<JsEngine> {
    const requests = new JsRequests(host);
    const vm = await createVm(requests);
    requests.connect(vm);
    return new JsEngine(vm, requests);
  }

  define(command: Command): void {
    this.requests.define(command);
    if (command !== builtInCommands[command.index]) this.vm.enter('define', { ...rowOf(command) });
  }

  compile(name: string, text: string): Program {
    return this.requests.programs.compile(name, text);
  }

  openRealm(shared: boolean): FullRealm {
    return new JsRealm(this.vm, this.requests, ++this.lastRealm, shared);
  }

  resume(realm: JsRealm, wait: Wait, failed: boolean, value: Value): void {
    const task = wait.fiber;
    wait.fiber = undefined;
    this.requests.begin(realm);
    this.vm.resume(realm.id, task, failed, value);
    this.requests.finish();
  }

  forget(handle: number): void {
    this.vm.enter('forget', handle);
  }
}
