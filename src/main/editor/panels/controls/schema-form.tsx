// A form for any part of a scene or an exercise, made from the package's JSON schema of it.
import type { ReactNode } from 'react';
import { getField, isRecord } from '../../../../shared/values/values.ts';
import {
  Entry,
  Field,
  FieldGroup,
  labelOf,
  NumberEntry,
  type NumberRule,
  readNumber,
  Remove,
  Tick,
} from './fields.tsx';
import { ActorPicker, Choice, ColorPicker } from './pickers.tsx';

export interface Schema extends NumberRule {
  readonly enum?: readonly string[];
  readonly anyOf?: readonly Schema[];
  readonly items?: Schema;
  readonly minItems?: number;
  readonly maxItems?: number;
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly required?: readonly string[];
  readonly additionalProperties?: Schema | boolean;
}

/** What a schema does not say about a setting. */
export interface Hint {
  readonly label?: string;
  /** It has no field. */
  readonly hidden?: boolean;
  readonly control?: 'actor' | 'color' | 'long';
  /** What a text is chosen from. */
  readonly options?: () => readonly string[];
  /** What a new one starts as. */
  readonly initial?: () => unknown;
  /** What applies while it is not given. */
  readonly fallback?: string | number;
  /** A value that is no record is short for a record with this one key. */
  readonly shortFor?: string;
  /** What one of its entries is called. */
  readonly noun?: string;
}

/** By a setting's keys, with dots between them and `*` for any entry of a list or a table. */
export type Hints = Readonly<Record<string, Hint>>;

interface Props {
  readonly schema: Schema;
  readonly hints: Hints;
  readonly path: string;
  readonly label: string;
  readonly value: unknown;
  readonly isRequired?: boolean;
  /** Undefined removes it. With `isGradual`, it is one of many changes that a drag makes. */
  readonly onChange: (value: unknown, isGradual?: boolean) => void;
  /** It is an entry of a list or a table, and has a button that removes it. */
  readonly isEntry?: boolean;
}

const optionsOf = (schema: Schema): readonly Schema[] => schema.anyOf ?? [schema];
const numberRule = (schema: Schema): Schema | undefined =>
  optionsOf(schema).find(({ type }) => type === 'number' || type === 'integer');
const takesText = (schema: Schema): boolean => optionsOf(schema).some(({ type }) => type === 'string');
const recordOf = (value: unknown): Record<string, unknown> => (isRecord(value) ? value : {});

function withKey(record: unknown, key: string, value: unknown): Record<string, unknown> {
  const entries = Object.entries({ ...recordOf(record), [key]: value });
  return Object.fromEntries(entries.filter(([, each]) => each !== undefined));
}

/** A text as the schema takes it: a number where one is allowed and it spells one. */
function scalarOf(text: string, schema: Schema): { value: unknown } | string {
  const rule = numberRule(schema);
  const number = rule && readNumber(text, rule);
  if (typeof number === 'number' && (!takesText(schema) || String(number) === text)) return { value: number };
  return number === undefined || takesText(schema) ? { value: text } : (number as string);
}

function Scalar({ schema, hints, path, label, value, isRequired, isEntry, onChange }: Props): ReactNode {
  const { control, options, fallback }: Hint = hints[path] ?? {};
  const choices = schema.enum ?? options?.();
  const clear = isRequired ? undefined : (): void => onChange(undefined);
  const placeholder = fallback === undefined ? undefined : String(fallback);
  const take = (text: string): string | void => {
    const read = scalarOf(text, schema);
    return !text
      ? clear
        ? clear()
        : `${label} cannot be empty.`
      : typeof read === 'string'
        ? read
        : onChange(read.value);
  };
  const box = (): ReactNode => {
    if (isRecord(value)) return <span className="faint">written in place</span>;
    if (schema.type === 'boolean') return <Tick value={!!value} onChange={(on) => onChange(on || undefined)} />;
    if (control === 'actor')
      return <ActorPicker value={value} onChange={(name) => (name ? onChange(name) : clear?.())} />;
    if (control === 'color') return <ColorPicker label={label} value={value as string} onChange={onChange} />;
    if (choices)
      return (
        <Choice
          value={value as string}
          options={choices}
          none={clear && `(${fallback ?? 'none'})`}
          onChange={onChange}
        />
      );
    if (!takesText(schema))
      return (
        <NumberEntry
          value={value as number}
          rule={schema}
          placeholder={placeholder}
          onChange={onChange}
          onClear={clear}
        />
      );
    return (
      <Entry value={(value ?? '') as string} placeholder={placeholder} isLong={control === 'long'} onCommit={take} />
    );
  };
  const isNarrow = !isEntry && label.length < 9 && (schema.type === 'boolean' || !takesText(schema));
  const field = (
    <Field label={label} wide={!isNarrow}>
      {box()}
    </Field>
  );
  if (!isEntry) return field;
  return (
    <div className="entry wide">
      {field}
      <Remove what={label} onClick={() => onChange(undefined)} />
    </div>
  );
}

/** Numbers are typed on one line, with commas or spaces between them. */
function Numbers({ schema, hints, path, label, value, onChange }: Props): ReactNode {
  const take = (text: string): string | void => {
    const parts = (text.match(text.includes(',') ? /[^,\s][^,]*/g : /\S+/g) ?? []).map((part) =>
      scalarOf(part.trim(), schema.items!),
    );
    const { minItems = 0, maxItems = Infinity } = schema;
    if (!parts.length) return onChange(undefined);
    if (parts.length < minItems || parts.length > maxItems)
      return `${label} takes ${minItems === maxItems ? '' : 'at most '}${maxItems} numbers, with commas between them.`;
    return (
      parts.find((part) => typeof part === 'string') ??
      onChange(parts.map((part) => (part as { value: unknown }).value))
    );
  };
  return (
    <Field label={label} wide>
      <Entry
        value={([value ?? []].flat() as number[]).join(', ')}
        placeholder={hints[path]?.fallback as string}
        onCommit={take}
      />
    </Field>
  );
}

function List(props: Props): ReactNode {
  const { schema, hints, path, label, value, onChange } = props;
  const [items, own] = [[value ?? []].flat() as unknown[], `${path}.*`];
  const { noun = 'entry' } = hints[path] ?? {};
  const choices = schema.items!.enum ?? hints[own]?.options?.();
  const put = (next: unknown[]): void => onChange(next.length ? next : undefined);
  const take = (text: string): string | void => {
    const read = scalarOf(text, schema.items!);
    return typeof read === 'string' ? read : put([...items, read.value]);
  };
  return (
    <FieldGroup title={label}>
      {items.map((item, i) => (
        <Setting
          key={i}
          {...props}
          schema={schema.items!}
          path={own}
          label={`${labelOf(noun)} ${i + 1}`}
          value={item}
          isRequired
          isEntry
          onChange={(next) => put(next === undefined ? items.toSpliced(i, 1) : items.with(i, next))}
        />
      ))}
      <div className="adding wide">
        {choices ? (
          <Choice
            label={`Add to ${label}`}
            value=""
            none="Add…"
            options={choices.filter((each) => !items.includes(each))}
            onChange={(next) => put([...items, next])}
          />
        ) : (
          <Entry label={`Add to ${label}`} value="" placeholder={`New ${noun}`} onCommit={take} />
        )}
      </div>
    </FieldGroup>
  );
}

/** Entries by names that the user gives. */
function Table(props: Props): ReactNode {
  const { schema, hints, path, label, value, onChange } = props;
  const { noun = 'entry' } = hints[path] ?? {};
  const put = (name: string, entry: unknown, isGradual?: boolean): void => {
    const next = withKey(value, name, entry);
    onChange(Object.keys(next).length ? next : undefined, isGradual);
  };
  const take = (text: string): string | void => {
    const [name, initial] = [text.trim(), hints[`${path}.*`]?.initial];
    const entry = initial ? initial() : {};
    if (Object.hasOwn(recordOf(value), name)) return `There is already a ${noun} "${name}".`;
    if (entry === undefined) return `A ${noun} needs a file. Add one under Files first.`;
    return name ? put(name, entry) : undefined;
  };
  return (
    <FieldGroup title={label}>
      {Object.entries(recordOf(value)).map(([name, entry]) => (
        <Setting
          key={name}
          {...props}
          schema={schema.additionalProperties as Schema}
          path={`${path}.*`}
          label={name}
          value={entry}
          isRequired
          isEntry
          onChange={(next, isGradual) => put(name, next, isGradual)}
        />
      ))}
      <div className="adding wide">
        <Entry label={`Name of a new ${noun}`} value="" placeholder={`Name of a new ${noun}`} onCommit={take} />
      </div>
    </FieldGroup>
  );
}

/** A field for each key of a record, and a button that removes any key that the schema does not know. */
export function SchemaForm({
  schema,
  hints,
  path = '',
  value,
  onKey,
}: {
  schema: Schema;
  hints: Hints;
  path?: string;
  value: unknown;
  onKey: (key: string, value: unknown, isGradual?: boolean) => void;
}): ReactNode {
  const { properties = {}, required = [] } = schema;
  const record = recordOf(value);
  const pathOf = (key: string): string => (path ? `${path}.${key}` : key);
  const hasHeading = ([key, own]: [string, Schema]): number =>
    Number([Group, Table, List].includes(controlFor(own, hints[pathOf(key)])[0]));
  const strays = Object.keys(record).filter((key) => !Object.hasOwn(properties, key) && record[key] !== undefined);
  return (
    <>
      {strays.map((key) => (
        <div key={key} className="entry wide fault">
          <span className="grow">{`"${key}" is no setting.`}</span>
          <Remove what={key} onClick={() => onKey(key, undefined)} />
        </div>
      ))}
      {Object.entries(properties)
        .sort((a, b) => hasHeading(a) - hasHeading(b))
        .map(([key, own]) => {
          const inner = pathOf(key);
          const { hidden, label = labelOf(key) } = hints[inner] ?? {};
          return hidden ? null : (
            <Setting
              key={key}
              schema={own}
              hints={hints}
              path={inner}
              label={label}
              value={getField(record, key)}
              isRequired={required.includes(key)}
              onChange={(next, isGradual) => onKey(key, next, isGradual)}
            />
          );
        })}
    </>
  );
}

function Group({ schema, hints, path, label, value, isEntry, onChange }: Props): ReactNode {
  const { initial = (): object => ({}), shortFor } = hints[path] ?? {};
  if (value === undefined)
    return (
      <Field label={label} wide>
        <Tick value={false} onChange={() => onChange(initial())} />
      </Field>
    );
  const whole = shortFor && !isRecord(value) ? { [shortFor]: value } : value;
  const onKey = (key: string, next: unknown, isGradual?: boolean): void => {
    const record = withKey(whole, key, next);
    onChange(isEntry || Object.keys(record).length ? record : undefined, isGradual);
  };
  return (
    <FieldGroup title={label} onRemove={() => onChange(undefined)}>
      <SchemaForm schema={schema} hints={hints} path={path} value={whole} onKey={onKey} />
    </FieldGroup>
  );
}

/** The control that fits a schema. Of several forms, it takes the one that can say the most. */
function controlFor(schema: Schema, hint: Hint = {}): [(props: Props) => ReactNode, Schema] {
  const [record, list] = ['object', 'array'].map((kind) => optionsOf(schema).find(({ type }) => type === kind));
  if (record && (record === schema || hint.shortFor)) return [record.properties ? Group : Table, record];
  if (!list) return [Scalar, schema];
  return [numberRule(list.items!) && !hint.noun ? Numbers : List, list];
}

export function Setting(props: Props): ReactNode {
  const [Control, schema] = controlFor(props.schema, props.hints[props.path]);
  return <Control {...props} schema={schema} />;
}
