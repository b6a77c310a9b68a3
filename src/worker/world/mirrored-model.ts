import type { FieldData } from '../../shared/geometry/field.ts';
import { unknownName } from '../../shared/model-spec.ts';

/** A field, with a number that tells its cells from those of other fields. */
export interface MirroredField extends FieldData {
  readonly firstCell: number;
}

/** A worker's copy of the fields and parameters. */
export class MirroredModel {
  private readonly fields = new Map<string, MirroredField>();
  private readonly parameters = new Map<string, number>();
  private cells = 0;

  readonly news = {
    field: (name: string, { columns, rows, cellSize, values, changes }: FieldData): void => {
      const firstCell = this.fields.get(name)?.firstCell ?? (this.cells += values.length) - values.length;
      this.fields.set(name, { columns, rows, cellSize, values, changes, firstCell });
    },
    cell: (name: string, cell: number, value: number, change: number): void => {
      const field = this.fields.get(name)!;
      // A whole field is as it was when its batch left, so it may already hold this change, and later ones.
      if (change > field.changes) field.values[cell] = value;
    },
    parameter: (name: string, value: number): void => void this.parameters.set(name, value),
  };

  field(owner: string, name: string): MirroredField {
    const field = this.fields.get(name);
    if (!field) throw unknownName(owner, 'field', name, this.fields.keys());
    return field;
  }

  parameter(name: string): number {
    const value = this.parameters.get(name);
    if (value === undefined) throw unknownName('getParameter', 'parameter', name, this.parameters.keys());
    return value;
  }
}
