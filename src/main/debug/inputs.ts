import type { KeyDetails } from '../../shared/keys.ts';
import { mapLeaves } from '../../shared/values/values.ts';
import { Actor, type ActorSpec, type Script, type Stage } from '../index.ts';
import { readReferences, writeReferences } from '../scene/format/references.ts';
import type { PointerInput } from '../../shared/pointer.ts';
import { declare, type End, equip, wire } from './refit.ts';

/** Something done to a stage from outside. `actor` is an index into `stage.actors` at that moment. */
export type Input =
  | { kind: 'keyDown' | 'keyUp'; key: string; details?: KeyDetails }
  | { kind: 'pointer'; pointer: PointerInput }
  | { kind: 'broadcast'; event: string; value?: unknown }
  | { kind: 'parameter'; name: string; value: number }
  | { kind: 'reload'; file: string; source: string }
  | { kind: 'module'; file: string; source: string }
  /** Adds a component: its declaration, and the module that is its script. */
  | { kind: 'declare'; file: string; source: string; script: string }
  /** Replaces the actor's components, which all start again. */
  | { kind: 'equip'; actor: number; components: NonNullable<ActorSpec['components']> }
  | { kind: 'connect' | 'disconnect'; from: End; to: End }
  | { kind: 'spawn'; spec: ActorSpec }
  | { kind: 'pause' | 'resume' | 'stop' | 'remove'; actor: number }
  | { kind: 'send'; actor: number; event: string; value?: unknown }
  | { kind: 'answer'; actor: number; choice: string | number }
  | { kind: 'run'; actor: number; script: Script | Script[] }
  | { kind: 'evaluate'; actor: number; source: string }
  /** Assigns a field of the actor; with `of`, a key of its `'props'` or a property of that component. */
  | { kind: 'set'; actor: number; of?: string; key: string; value: unknown };

/** A copy that JSON can hold, with each actor as its index. */
export function toStored<T>(value: T, { actors }: Stage): T {
  const indexed = mapLeaves(value, (part) => (part instanceof Actor ? BigInt(actors.indexOf(part)) : part));
  return writeReferences(indexed, (index) => (index < 0 ? undefined : Number(index))) as T;
}

export function fromStored<T>(value: T, { actors }: Stage): T {
  return readReferences(value, (index) => actors[index as number]) as T;
}

export function apply(input: Input, stage: Stage): unknown {
  if (input.kind === 'broadcast') return stage.broadcast(input.event, input.value);
  if (input.kind === 'pointer') return stage.pointer(input.pointer);
  if (input.kind === 'parameter') return stage.setParameter(input.name, input.value);
  if (input.kind === 'reload') return stage.reload(input.file, input.source);
  if (input.kind === 'module') return stage.addModule(input.file, input.source);
  if (input.kind === 'declare') return declare(stage, input.file, input.source, input.script);
  if ('from' in input) return wire(stage, input.from, input.to, input.kind === 'connect');
  if (input.kind === 'spawn') return stage.spawn(input.spec);
  if (!('actor' in input)) return stage[input.kind === 'keyDown' ? 'keyDown' : 'keyUp'](input.key, input.details);
  const actor = stage.actors[input.actor];
  if (!actor) throw new TypeError(`${input.kind}: there is no actor ${input.actor}`);
  switch (input.kind) {
    case 'send':
      return actor.send(input.event, input.value);
    case 'answer':
      return actor.speech?.answer?.(input.choice);
    case 'run':
      return actor.run(input.script);
    case 'equip':
      return equip(stage, actor, input.components);
    case 'evaluate':
      return actor.evaluate(input.source);
    case 'set': {
      const holder = input.of === undefined ? actor : input.of === 'props' ? actor.props : actor.component(input.of);
      if (input.of !== 'props' && !(holder && input.key in holder && input.key !== '__proto__'))
        throw new TypeError(`set: there is no ${input.key} to assign`);
      return Reflect.set(holder!, input.key, input.value ?? undefined);
    }
    default:
      return actor[input.kind]();
  }
}
