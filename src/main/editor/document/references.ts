// The places where a scene refers to an actor: wires, `controlled`, `{ $actor }` and components' properties.
import { isRecord } from '../../../shared/values/values.ts';
import type { Scene } from '../../index.ts';
import { nameOf, type Spec, type Wire } from './project.ts';

/** A name, or an index in `actors`. */
export type Reference = string | number;

/** The document's index for a reference, which may be written as `{ $actor }`. */
export function referent(scene: Scene, reference: unknown): number {
  const key = isRecord(reference) ? reference.$actor : reference;
  return typeof key === 'number' ? key : (scene.actors ?? []).findIndex((_, i) => nameOf(scene, i) === key);
}

/** For many references to one scene. */
export function directoryOf(scene: Scene): {
  /** Undefined for what the scene's list does not hold, such as an object of its map. */
  find: (reference: Reference) => number | undefined;
  /** The actor's name, unless an earlier actor has it too. */
  refer: (index: number) => Reference;
} {
  const { actors = [] } = scene;
  const first = new Map(actors.map((_, i) => [nameOf(scene, i), i] as const).reverse());
  return {
    find: (reference) => (typeof reference === 'number' ? actors[reference] && reference : first.get(reference)),
    refer: (index) => (first.get(nameOf(scene, index)) === index ? nameOf(scene, index) : index),
  };
}

/** Returns the same list or record when `map` changes nothing in it. */
function mapEntries<T extends object>(holder: T, map: (value: unknown, key: string) => unknown): T {
  const before = Object.entries(holder);
  const after = before.map(([key, value]) => [key, map(value, key)] as const);
  if (after.every(([, value], i) => value === before[i][1])) return holder;
  return (Array.isArray(holder) ? after.map(([, value]) => value) : Object.fromEntries(after)) as T;
}

/**
 * Passes every reference through `map`. Where that gives undefined, a wire is dropped and a value
 * becomes null. `takesActor` says whether text in a component's property is an actor's name.
 */
export function mapReferences(
  scene: Scene,
  map: (reference: Reference) => Reference | undefined,
  takesActor: (component: string, property: string) => boolean,
): Scene {
  const inValue = (value: unknown): unknown => {
    if (typeof value !== 'object' || !value) return value;
    if (isRecord(value) && '$actor' in value) {
      const $actor = map(value.$actor as Reference);
      return $actor === value.$actor ? value : $actor === undefined ? null : { $actor };
    }
    return mapEntries(value, (part, key) =>
      key === '$record' && isRecord(part) ? mapEntries(part, inValue) : inValue(part),
    );
  };
  const inComponent = (values: unknown, component: string): unknown =>
    mapEntries(values as object, (value, property) => {
      if (typeof value !== 'string' || !takesActor(component, property)) return inValue(value);
      const mapped = map(value) ?? null;
      return typeof mapped === 'number' ? { $actor: mapped } : mapped;
    });
  const inActor = (spec: Spec): Spec =>
    spec.props || spec.components || spec.saved
      ? mapEntries(spec, (value, key) =>
          key === 'components' && value ? mapEntries(value, inComponent) : inValue(value),
        )
      : spec;
  const inWire = (wire: Wire): Wire[] => {
    const [from, to] = [map(wire.from.actor), map(wire.to.actor)];
    if (from === undefined || to === undefined) return [];
    return [{ ...wire, from: { ...wire.from, actor: from }, to: { ...wire.to, actor: to } }];
  };
  const { actors, wires, controlled } = scene;
  return {
    ...scene,
    ...(actors && { actors: actors.map(inActor) }),
    ...(wires && { wires: wires.flatMap(inWire) }),
    ...(controlled !== undefined && { controlled: map(controlled) }),
  };
}
