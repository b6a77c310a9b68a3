// Every change to a field's `values` is copied to `sent`, and told to the workers. A batch holds `sent`
// itself, so however often a whole field changes it is cloned once, as it is when the batch leaves.
import type { FieldData, FieldShape } from '../../shared/geometry/field.ts';
import {
  type FieldSpec,
  type ParameterSpec,
  parameterSpecOf,
  unknownName,
  withValue,
} from '../../shared/model-spec.ts';
import type { Message } from '../../shared/protocol/batch.ts';
import { News } from '../../shared/protocol/messages.ts';

type Tell = <Fields extends readonly unknown[]>(message: Message<Fields>, ...fields: NoInfer<Fields>) => void;

/** A grid of numbers, as the host sees it. */
export interface StageField extends Omit<FieldSpec, 'fill' | 'values'> {
  readonly name: string;
  /** Row by row, and always up to date. Scripts see what the host writes here from the next tick. */
  readonly values: Float64Array;
}

export class Field implements FieldShape {
  readonly columns: number;
  readonly rows: number;
  readonly cellSize: number;
  readonly values: Float64Array;
  readonly sent: FieldData;
  /** Present once the host has asked for it, and so may write to it. */
  private lent: StageField | undefined;
  private readonly spec: Omit<StageField, 'name' | 'values'>;

  constructor(
    readonly name: string,
    { fill = 0, values, ...spec }: FieldSpec,
    private readonly tell: Tell,
  ) {
    const { columns, rows, cellSize } = (this.spec = structuredClone(spec));
    [this.columns, this.rows, this.cellSize] = [columns, rows, cellSize];
    this.values = values ? Float64Array.from(values) : new Float64Array(columns * rows).fill(fill);
    this.sent = { columns, rows, cellSize, values: this.values.slice(), changes: 0 };
  }

  lend(): StageField {
    return (this.lent ??= Object.freeze({ ...this.spec, name: this.name, values: this.values }));
  }

  set(cell: number, value: number): void {
    this.values[cell] = this.sent.values[cell] = value;
    this.tell(News.cell, this.name, cell, value, ++this.sent.changes);
  }

  /** Call it after writing to `values`. */
  changed(): void {
    this.sent.values.set(this.values);
    this.sent.changes++;
    this.tell(News.field, this.name, this.sent);
  }

  /** Passes on what the host has written. What is not a finite number becomes 0, and is reported. */
  takeHostWrites(warn: (message: string) => void): void {
    if (!this.lent) return;
    const [{ values }, known] = [this, this.sent.values];
    let cell = 0;
    while (cell < values.length && values[cell] === known[cell]) cell++;
    if (cell === values.length) return;
    for (let warned = false; cell < values.length; cell++) {
      if (Number.isFinite(values[cell])) continue;
      if (!warned) warn(`the host wrote ${values[cell]} to cell ${cell} of the field "${this.name}", which is now 0`);
      [values[cell], warned] = [0, true];
    }
    this.changed();
  }

  describe(): FieldSpec {
    const { values } = this;
    return {
      ...this.spec,
      ...(values.every((value) => value === values[0]) ? { fill: values[0] } : { values: [...values] }),
    };
  }
}

/** What a scene declares of a model. */
export interface ModelDescription {
  readonly fields?: Readonly<Record<string, FieldSpec>>;
  readonly parameters?: Readonly<Record<string, ParameterSpec | number>>;
}

/** The fields and parameters of a stage. */
export class Model {
  readonly fields = new Map<string, Field>();
  /** It is replaced whole, so that a slider can tell when it has changed. */
  parameters: Readonly<Record<string, ParameterSpec>> = {};

  constructor(private readonly tell: Tell) {}

  declare({ fields = {}, parameters = {} }: ModelDescription): void {
    for (const [name, spec] of Object.entries(fields)) this.fields.set(name, new Field(name, spec, this.tell));
    const specs = Object.entries(structuredClone(parameters));
    this.parameters = Object.freeze(
      Object.fromEntries(specs.map(([name, spec]) => [name, Object.freeze(parameterSpecOf(spec))])),
    );
  }

  /** Tells a new worker all of it. */
  introduce(tell: Tell): void {
    for (const { name, sent } of this.fields.values()) tell(News.field, name, sent);
    for (const [name, { value }] of Object.entries(this.parameters)) tell(News.parameter, name, value);
  }

  field(owner: string, name: string): Field {
    const field = this.fields.get(name);
    if (!field) throw unknownName(owner, 'field', name, this.fields.keys());
    return field;
  }

  setParameter(name: string, value: number): void {
    const { parameters } = this;
    if (!Object.hasOwn(parameters, name)) throw unknownName('setParameter', 'parameter', name, Object.keys(parameters));
    this.parameters = Object.freeze({ ...parameters, [name]: Object.freeze(withValue(parameters[name], value)) });
    this.tell(News.parameter, name, value);
  }

  /** A copy that declares the model as it is now. */
  describe(): ModelDescription {
    const fields = Object.fromEntries([...this.fields].map(([name, field]) => [name, field.describe()]));
    return { fields, parameters: this.parameters };
  }
}
