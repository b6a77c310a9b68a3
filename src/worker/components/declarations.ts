import { checkProperty, type Declaration, lacks, propertyOf } from '../../shared/declaration.ts';
import type { Value } from '../../shared/values/values.ts';
import type { Mirror } from '../world/mirror.ts';
import type { MirroredActor } from '../world/mirrored-actor.ts';

/** The declaration of this name, if the actor has that component. */
export function declarationOn(mirror: Mirror, actor: MirroredActor, name: string): Declaration | undefined {
  return actor.components?.includes(name) ? mirror.declarations.get(name) : undefined;
}

/** Returns the value as the property with this `memberKey` holds it. */
export function checkPropertyValue(mirror: Mirror, key: string, value: unknown): Value {
  const [name, property] = key.split('.');
  return checkProperty(name, propertyOf(mirror.declarations.get(name)!, property), value);
}

export function checkOutput(mirror: Mirror, name: string, output: string): void {
  const { outputs } = mirror.declarations.get(name)!;
  if (!outputs.includes(output)) throw lacks(name, 'output', output, outputs);
}
