import { resolvePath } from '../../../shared/paths.ts';
import { describe, getField, isRecord } from '../../../shared/values/values.ts';
import { DEEPEST } from '../files/nesting.ts';
import { isTable, type Part, toFlag, toNumber } from './part.ts';
import { Reference } from './raw-file.ts';

/** A custom property as a file gives it. */
interface Written {
  readonly name: string;
  /** The Lua form has none, nor have the members of a class in JSON. */
  readonly type: string | undefined;
  readonly className?: string;
  readonly written: unknown;
  /** A class's members in XML, or a list's items. */
  readonly inner?: readonly Written[];
  readonly from: Part;
}

export interface Property extends Written {
  /** Plain data, which may hold a `Reference`. A file's path is relative to the map. */
  readonly value: unknown;
}

export type Properties = ReadonlyMap<string, Property>;

/** A part of a map with its class, and its properties over that class's defaults. */
export interface Classed {
  readonly part: Part;
  readonly className: string | undefined;
  readonly properties: Properties;
}

const TYPES = ['string', 'int', 'float', 'bool', 'color', 'file', 'object', 'class', 'list'];
/** Classes within classes multiply, so a small project could otherwise fill all memory. */
const MOST_DEFAULTS = 5_000_000;

function writtenOf(part: Part): Written {
  const name = part.text('name') ?? '';
  if (name) part.title += `, property ${describe(name)}`;
  const type = part.choice('type', TYPES);
  const className = part.text('propertytype') ?? part.text('propertyType');
  const written = part.take('value');
  const listed = type === 'list' && Array.isArray(written) ? part.parts('value') : undefined;
  const inner = (listed ?? part.parts('items') ?? part.parts('properties'))?.map(writtenOf);
  return { name, type, className, written, inner, from: part };
}

/** Reads custom properties, with the help of the classes that a Tiled project defines. */
export class PropertyReader {
  private readonly classes = new Map<string, ReadonlyMap<string, Written>>();
  private readonly unknown = new Set<string>();
  private defaultsFilled = 0;

  constructor(private readonly project?: Part) {
    project?.skipRest();
    const types = project && (project.parts('propertyTypes') ?? project.refuse('it has no propertyTypes'));
    for (const type of types ?? []) {
      type.skipRest();
      const name = type.text('name') ?? '';
      type.title = `class ${describe(name)}`;
      const members = (type.parts('members') ?? []).map(writtenOf);
      if (type.text('type') === 'class') this.classes.set(name, new Map(members.map((each) => [each.name, each])));
    }
  }

  /** A part's own properties. Tiled before 1.2, and the Lua form, give them as a record. */
  own(part: Part, given = part.take('properties'), types = part.take('propertytypes')): Property[] {
    const typeOf = (name: string): string | undefined =>
      isTable(types) ? (getField(types, name) as string) : undefined;
    const written = isTable(given)
      ? Object.entries(given).map(([name, value]) => ({ name, type: typeOf(name), written: value, from: part }))
      : (part.parts('properties') ?? []).map(writtenOf);
    return written.map((each) => ({ ...each, value: this.valueOf(each, 0) }));
  }

  /** Later properties go before earlier ones, and all before the class's defaults. */
  classed(part: Part, className = part.text('class'), given: Iterable<Property> = this.own(part)): Classed {
    const members = [...(this.classes.get(className ?? '')?.values() ?? [])];
    const all = [...members.map((member) => ({ ...member, value: this.defaultOf(member, 0) })), ...given];
    return { part, className, properties: new Map(all.map((property) => [property.name, property])) };
  }

  private defaultOf(member: Written, depth: number): unknown {
    if (depth > DEEPEST) member.from.refuse(`its class contains itself, or is nested more than ${DEEPEST} deep`);
    if (++this.defaultsFilled > MOST_DEFAULTS) member.from.refuse(`the map takes more than ${MOST_DEFAULTS} defaults`);
    return this.valueOf(member, depth + 1);
  }

  private valueOf(property: Written, depth: number): unknown {
    const { name, type, written, from } = property;
    const checked = <T>(value: T | undefined, expected: string, unset: T): T => {
      if (value === undefined && (written ?? '') !== '')
        from.warn(`${describe(written)} is not ${expected}, so ${describe(name)} is ${String(unset)}`);
      return value ?? unset;
    };
    if (written instanceof Reference) return written;
    if (type === 'bool') return checked(toFlag(written), 'true or false', false);
    if (type === 'int' || type === 'float') return checked(toNumber(written), 'a number', 0);
    if (type === 'object') return new Reference(checked(toNumber(written), "an object's id", 0));
    if (type === 'file' && written && typeof written === 'string' && from.holder.link)
      return resolvePath(from.holder.link, written);
    // In Lua an empty list looks like a class with no member set, which is far more common.
    const isEmptyTable = !type && Array.isArray(written) && !written.length && /\.lua$/i.test(from.file);
    if (type === 'class' || isRecord(written) || isEmptyTable) return this.membersOf(property, depth);
    if (type === 'list' || Array.isArray(written))
      return this.itemsOf(property).map((item) => this.valueOf(item, depth));
    return written ?? (type ? '' : null);
  }

  private itemsOf({ inner, written, from }: Written): readonly Written[] {
    const isTyped = (item: unknown): item is Record<string, unknown> =>
      isTable(item) && TYPES.includes(item.type as string) && 'value' in item;
    const read = (item: unknown): Written =>
      isTyped(item) ? writtenOf(from.open(item)) : { name: '', type: undefined, written: item, from };
    return inner ?? (Array.isArray(written) ? written.map(read) : []);
  }

  private membersOf({ className, inner, written, from }: Written, depth: number): Record<string, unknown> {
    const members = this.classes.get(className ?? '');
    if (className && !members && !this.unknown.has(className)) {
      this.unknown.add(className);
      const numbers = inner ? '' : ', and any reference in it is a bare id';
      const remedy = this.project ? `${this.project.file} lacks it` : `Name Tiled's project in the level's "project"`;
      from.warn(`the class ${describe(className)} is not known, so its defaults are missing${numbers}. ${remedy}`);
    }
    const given =
      inner ??
      Object.entries(isTable(written) ? written : {}).map(([name, value]): Written => {
        const { type, className: memberClass } = members?.get(name) ?? {};
        return { name, type, className: memberClass, written: value, from };
      });
    return Object.fromEntries([
      ...[...(members?.values() ?? [])].map((member) => [member.name, this.defaultOf(member, depth)] as const),
      ...given.map((member) => [member.name, this.valueOf(member, depth)] as const),
    ]);
  }
}
