import { checkProperty, type Declaration, HIDDEN, lacks, propertyKey, propertyOf } from '../../shared/declaration.ts';
import type { Value } from '../../shared/values/values.ts';
import type { MirroredActor } from '../world/mirror.ts';
import type { Process } from '../scheduler/process.ts';

function declarationOf({ view }: Process, name: unknown): Declaration {
  return view.mirror.declarations.get(name as string)!;
}

/** An actor's declaration of this name, if it has that component. */
export function component(process: Process, target: MirroredActor, name: string): Value {
  const names = process.view.prop(target, HIDDEN) as string[] | undefined;
  return names?.includes(name) ? (declarationOf(process, name) as unknown as Value) : undefined;
}

/** Checks a write to a component's property. Any other write under a hidden key is refused. */
export function checkHiddenWrite(process: Process, key: string, value: unknown): Value {
  const [name, property] = key.slice(HIDDEN.length).split('.');
  const declaration = declarationOf(process, name);
  if (!declaration || key !== propertyKey(name, property)) throw lacks('the stage', 'component', name, []);
  return checkProperty(name, propertyOf(declaration, property), value);
}

export function checkOutput(process: Process, _: MirroredActor, [name, output]: unknown[]): void {
  const { outputs } = declarationOf(process, name);
  if (!outputs.includes(output as string)) throw lacks(name as string, 'output', output as string, outputs);
}
