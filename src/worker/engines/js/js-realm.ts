import type { ComponentLaunch } from '../../../shared/protocol/messages.ts';
import type { Value } from '../../../shared/values/values.ts';
import type { Callback, Program, Realm } from '../engine.ts';
import type { Wait } from '../wait.ts';
import type { JsEngine } from './js-engine.ts';
import type { Holdings } from './js-memory.ts';
import type { JsProgram } from './js-programs.ts';
import type { KeptGenerator } from './kept-generator.ts';

/** A realm's state is inside the VM, under its id. A wait's fiber is the VM's number for its promise, or a kept generator. */
export class JsRealm implements Realm, Holdings {
  blocks = 0;
  bulk = 0;

  constructor(
    private readonly engine: JsEngine,
    readonly id: number,
    readonly shared: boolean,
  ) {}

  bind(variable: string, value: Value): void {
    this.engine.tell('bind', this.id, 0, [variable, value]);
  }

  start(program: Program, preludes: readonly string[]): void {
    if (preludes.length) this.engine.tell('preload', this.id, 0, [...preludes]);
    this.engine.start(this, program as JsProgram);
  }

  attach(preludes: readonly string[], components: ComponentLaunch): void {
    this.engine.run(this, 'attach', 0, [[...preludes], { ...components, names: [...components.names] }]);
  }

  query(id: number, kind: string, text: string): void {
    this.engine.run(this, 'query', 0, [id, kind, text]);
  }

  call(callback: Callback, args: readonly Value[]): void {
    this.engine.run(this, 'call', callback.id, [...args]);
  }

  resume(wait: Wait, failed: boolean, value: Value): void {
    if (typeof wait.fiber === 'number') return this.engine.run(this, 'resume', this.retire(wait), value, failed);
    const kept = wait.fiber as KeptGenerator;
    wait.fiber = undefined;
    this.engine.step(this, kept, failed, value);
  }

  abandon(wait: Wait): void {
    if (typeof wait.fiber === 'number') return this.engine.tell('abandon', this.id, this.retire(wait));
    if (wait.fiber) this.engine.vm.free((wait.fiber as KeptGenerator).pointer);
    wait.fiber = undefined;
  }

  release(callback: Callback): void {
    this.engine.tell('release', this.id, callback.id);
  }

  close(): void {
    this.engine.tell('close', this.id, 0);
    this.engine.memory.close(this);
  }

  private retire(wait: Wait): number {
    const number = wait.fiber as number;
    wait.fiber = undefined;
    this.engine.freeWaits.push(number);
    return number;
  }
}
