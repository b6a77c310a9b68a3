import { handleFields } from '../../../shared/actor-fields.ts';
import { builtInCommands } from '../../../shared/commands.ts';
import type { Limits } from '../../../shared/values/limits.ts';
import { Kind, Op, Slot, Tag } from './js-protocol.ts';
import type { Pointer, QuickJs } from './quickjs.ts';
import actors from './runtime/actors.js?raw';
import bridge from './runtime/bridge.js?raw';
import components from './runtime/components.js?raw';
import debugging from './runtime/debugging.js?raw';
import generators from './runtime/generators.js?raw';
import globals from './runtime/globals.js?raw';
import lockdown from './runtime/lockdown.js?raw';
import promises from './runtime/promises.js?raw';
import props from './runtime/props.js?raw';
import show from './runtime/show.js?raw';
import tasks from './runtime/tasks.js?raw';

const ENTRIES = [
  'preload',
  'attach',
  'query',
  'start',
  'resume',
  'next',
  'follow',
  'step',
  'thaw',
  'call',
  'settle',
  'bind',
  'abandon',
  'release',
  'close',
  'reset',
  'locate',
  'define',
  'forget',
] as const;

export interface JsRuntime {
  /** The functions by which the worker enters the VM. */
  readonly entries: Readonly<Record<(typeof ENTRIES)[number], Pointer>>;
  /** Where the shared slots start in the heap. */
  readonly io: number;
  readonly globals: ReadonlySet<string>;
}

/**
 * Runs the files of runtime/ in the VM. Each adds to `$cue`, a global constant that is not a
 * property of the global object and that the compiler forbids scripts to name.
 */
export function installRuntime(vm: QuickJs, { valueSize, valueDepth }: Limits): JsRuntime {
  const evaluate = (code: string): Pointer => {
    const result = vm.evaluate(`"use strict";${code}`, 'stagecue');
    if (typeof result === 'number') return result;
    throw new Error(`${result.message}\n${result.stack}`);
  };
  const given = {
    Op,
    Kind,
    Tag,
    Slot,
    fields: handleFields,
    builtIns: builtInCommands,
    shared: [],
    place: 0,
    value: 0,
  };
  const limits = `limits:{valueSize:${valueSize},valueDepth:${valueDepth}}`;
  vm.free(evaluate(`const $cue={...${JSON.stringify(given)},${limits}}`));
  const [buffer, io] = vm.sharedBuffer(Slot.arguments + Slot.mostArguments);
  vm.free(vm.call(evaluate('(buffer)=>{$cue.io=new Float64Array(buffer)}'), buffer));
  vm.free(vm.call(evaluate('(host)=>{$cue.host=host}'), vm.hostFunction()));
  for (const part of [
    bridge,
    show,
    promises,
    tasks,
    actors,
    props,
    generators,
    globals,
    components,
    debugging,
    lockdown,
  ]) {
    vm.free(evaluate(`(${part.replace('export default ', '').replace(/;?\s*$/, '')})($cue)`));
  }
  const entries = Object.fromEntries(ENTRIES.map((name) => [name, evaluate(`$cue.entries.${name}`)]));
  const names = vm.take(evaluate('Object.getOwnPropertyNames(globalThis).join()'));
  return { entries: entries as JsRuntime['entries'], io, globals: new Set(names.split(',')) };
}
