import { Mistake } from '../../../shared/values/mistake.ts';
import { describe, findForeign, isRecord, type Value } from '../../../shared/values/values.ts';

// In a file, an actor inside a value is { "$actor": its name, or its index in `actors` }. A record
// that itself has the key "$actor" or "$record" is wrapped in { "$record": … }.

const mapFields = (record: object, map: (value: unknown) => unknown): Record<string, unknown> =>
  Object.fromEntries(
    Object.entries(record)
      .filter(([, value]) => value !== undefined)
      .map(([key, value]) => [key, map(value)]),
  );

export function writeReferences(value: unknown, nameOf: (id: bigint) => string | number | undefined): unknown {
  const write = (part: unknown): unknown => writeReferences(part, nameOf);
  if (typeof value === 'bigint') return nameOf(value) === undefined ? null : { $actor: nameOf(value) };
  if (Array.isArray(value)) return value.map(write);
  if (!isRecord(value)) return value ?? null;
  const fields = mapFields(value, write);
  return '$actor' in fields || '$record' in fields ? { $record: fields } : fields;
}

/** Returns a copy, and refuses what JSON could not hold. */
export function readReferences(value: unknown, actorOf: (name: string | number) => unknown): Value {
  const read = (part: unknown): Value => readReferences(part, actorOf);
  if (Array.isArray(value)) return Array.from(value, read);
  if (typeof value === 'bigint') throw new Mistake('scripts cannot be given a bigint');
  if (!isRecord(value)) {
    if (findForeign(value)) throw new Mistake(`scripts cannot be given ${describe(value)}`);
    return value as Value;
  }
  if (!('$actor' in value)) return mapFields(isRecord(value.$record) ? value.$record : value, read) as Value;
  if (typeof value.$actor === 'string' || typeof value.$actor === 'number') return actorOf(value.$actor) as Value;
  throw new Mistake('"$actor" must be a name or an index');
}
