import { identifierPattern } from '../../shared/actor-spec.ts';
import { checkProperty, type Declaration, lacks, propertyOf, toDeclaration } from '../../shared/declaration.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import { check, checkKeys } from '../../shared/parameters.ts';
import { describe, getField, type Value } from '../../shared/values/values.ts';
import type { World } from '../world/world.ts';
import { builtInComponents } from './built-ins.ts';
import type { BuiltInDefinition, ComponentDefinition } from './definition.ts';

/** Component names to checked values for all of their properties. */
export type ComponentValues = ReadonlyMap<string, ReadonlyMap<string, Value>>;

/** The components that a stage knows. A scene's go before the host's, and those before the built-in ones. */
export class Catalogue {
  private readonly definitions = new Map<string, BuiltInDefinition>();

  constructor(
    private readonly world: World,
    hosts: Readonly<Record<string, ComponentDefinition>>,
  ) {
    for (const [name, definition] of Object.entries({ ...builtInComponents, ...hosts })) {
      if (!identifierPattern.test(name))
        throw new Mistake(`Stage: ${describe(name)} cannot be the name of a component`);
      checkKeys(name, definition, ['properties', 'inputs', 'outputs', 'methods', 'create']);
      check(name, 'create', 'function', Reflect.get(definition, 'create'));
      check(name, 'methods', 'strings', definition.methods ?? []);
      this.definitions.set(name, definition);
      world.declare({ ...toDeclaration(name, definition), methods: [...(definition.methods ?? [])] });
    }
  }

  /** The code of a component of the host's. */
  definition(name: string): BuiltInDefinition | undefined {
    return this.declaration(name).file ? undefined : this.definitions.get(name);
  }

  declaration(name: string): Declaration {
    const found = this.world.declarations.get(name);
    if (found) return found;
    throw lacks('the stage', 'component', name, [...this.world.declarations.keys()]);
  }

  /** Checks the `components` option of `spawn`. A reference may be given as a name, for `find` to look up. */
  check(given: Readonly<Record<string, unknown>>, find: (name: string, what: string) => bigint): ComponentValues {
    return new Map(
      Object.entries(given).map(([name, overrides]) => {
        const declaration = this.declaration(name);
        check(name, 'its properties', 'record', overrides);
        for (const key of Object.keys(overrides as object)) propertyOf(declaration, key);
        const values = declaration.properties.map((property): [string, Value] => {
          const value = getField(overrides as Record<string, unknown>, property.name) ?? property.value;
          const named = property.value === null && typeof value === 'string';
          return [
            property.name,
            checkProperty(name, property, named ? (value && find(value, `${name}: ${property.name}`)) || null : value),
          ];
        });
        return [name, new Map(values)];
      }),
    );
  }
}
