import { describe, mapLeaves } from '../../../shared/values/values.ts';
import type { Described } from '../../world/scenery.ts';
import type { MapObject } from './objects.ts';
import type { Classed, Property } from './properties.ts';
import { Reference } from './raw-file.ts';

/** Turns references, which are by id, into the names that `find` takes. */
export class ObjectNames {
  /** Indexes into `objects`. */
  private readonly byId = new Map<number, number>();
  private readonly firstByName = new Map<string, number>();

  constructor(private readonly objects: readonly MapObject[]) {
    for (const [index, { id, name, part }] of objects.entries()) {
      if (this.byId.has(id)) part.warn('an earlier object has its id, so no reference can lead to it');
      else this.byId.set(id, index);
      if (!this.firstByName.has(name)) this.firstByName.set(name, index);
    }
  }

  /** Where `find` would give a namesake, the value holds the actor itself, as its index among the objects. */
  valueOf(property: Property): unknown {
    return this.resolve(property, (index) => {
      const { name, part } = this.objects[index];
      if (this.firstByName.get(name) === index) return name;
      property.from.warn(
        `it refers to ${part.title}, whose name an earlier object has too. So ${describe(property.name)} holds the actor itself, and not its name`,
      );
      return BigInt(index);
    });
  }

  /** With a name for every reference, whether or not `find` would lead to that object. */
  plainValueOf(property: Property): unknown {
    return this.resolve(property, (index) => this.objects[index].name);
  }

  /** For the host to read. */
  describe({ className, properties }: Pick<Classed, 'className' | 'properties'>): Described {
    const values = [...properties].map(([name, each]) => [name, this.plainValueOf(each)]);
    return {
      class: className,
      properties: values.length ? (Object.fromEntries(values) as Described['properties']) : undefined,
    };
  }

  private resolve({ name, value, from }: Property, found: (index: number) => unknown): unknown {
    return mapLeaves(value, (leaf) => {
      if (!(leaf instanceof Reference)) return leaf;
      const index = this.byId.get(leaf.id);
      if (index !== undefined) return found(index);
      if (leaf.id) from.warn(`${describe(name)} refers to the id ${leaf.id}, which no object has`);
      return null;
    });
  }
}
