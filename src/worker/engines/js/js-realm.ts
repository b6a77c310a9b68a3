import type { ComponentLaunch } from '../../../shared/protocol/messages.ts';
import type { Value } from '../../../shared/values/values.ts';
import type { Callback, Program } from '../engine.ts';
import type { FullRealm } from '../extras.ts';
import type { Wait } from '../wait.ts';
import type { JsProgram } from './js-programs.ts';
import type { JsRequests } from './js-requests.ts';
import type { Entry } from './runtime/runtime.ts';
import type { Holdings, Vm } from './vm.ts';

/** A realm's state is in the runtime, under its id. */
export class JsRealm implements FullRealm, Holdings {
  blocks = 0;
  bulk = 0;

  constructor(
    private readonly vm: Vm,
    private readonly requests: JsRequests,
    readonly id: number,
    private readonly shared: boolean,
  ) {}

  bind(variable: string, value: Value): void {
    this.vm.enter('bind', this.id, variable, value);
  }

  start(program: Program, preludes: readonly string[]): void {
    this.run('start', (program as JsProgram).loaded(this.shared), ...preludes);
  }

  attach(preludes: readonly string[], components: ComponentLaunch): void {
    this.run('attach', { ...components, names: [...components.names] }, ...preludes);
  }

  query(id: number, kind: string, text: string, frame: number): void {
    this.run('query', id, kind, text, frame);
  }

  call(callback: Callback, args: readonly Value[]): void {
    this.run('call', callback.id, ...args);
  }

  abandon(wait: Wait): void {
    if (wait.fiber !== undefined) this.vm.abandon(wait.fiber);
    wait.fiber = undefined;
  }

  release(callback: Callback): void {
    this.vm.enter('release', this.id, callback.id);
  }

  close(): void {
    this.vm.enter('close', this.id);
    this.vm.close?.(this);
  }

  private run(entry: Entry, ...args: Value[]): void {
    this.requests.begin(this);
    this.vm.enter(entry, this.id, ...args);
    this.requests.finish();
  }
}
