import type { Torus } from '../../shared/geometry/torus.ts';
import {
  checkField,
  checkParameterSpec,
  type FieldSpec,
  type ParameterSpec,
  parameterSpecOf,
  unknownName,
  withValue,
} from '../../shared/model-spec.ts';
import { check, checkKeys } from '../../shared/parameters.ts';
import { Mistake } from '../../shared/values/mistake.ts';
import { describe, isRecord } from '../../shared/values/values.ts';

/** What an agent model adds to a stage's options. A scene has the same keys. */
export interface ModelOptions {
  /** Joins the opposite edges of a world that runs from 0, 0 to this size. By default the world has no edges. */
  wrap?: Torus;
  /** Who is served first in a tick: the oldest actor, or by a seeded order that changes each tick. Default 'oldest'. */
  order?: 'oldest' | 'shuffled';
  /** Grids of numbers, by name. */
  fields?: Readonly<Record<string, FieldSpec>>;
  /** Numbers that scripts read, by name. With `Stage.load`, a bare number gives one of the scene's another value. */
  parameters?: Readonly<Record<string, ParameterSpec | number>>;
}

export const modelOptionNames = ['wrap', 'order', 'fields', 'parameters'] as const;

/** Returns a checked copy. */
export function checkModelOptions({ wrap, order, fields = {}, parameters = {} }: ModelOptions): ModelOptions {
  if (wrap !== undefined) {
    checkKeys('Stage: wrap', wrap, ['width', 'height']);
    for (const side of ['width', 'height'] as const) check('Stage', `wrap.${side}`, 'positive', wrap[side]);
  }
  if (order !== undefined && order !== 'oldest' && order !== 'shuffled')
    throw new Mistake(`Stage: order must be "oldest" or "shuffled", got ${describe(order)}`);
  for (const [option, value] of Object.entries({ fields, parameters }))
    if (!isRecord(value)) throw new Mistake(`Stage: ${option} must be a record, got ${describe(value)}`);
  let cells = 0;
  for (const [name, field] of Object.entries(fields)) {
    checkField(`Stage: fields.${name}`, field, cells);
    cells += field.columns * field.rows;
  }
  for (const [name, parameter] of Object.entries(parameters))
    checkParameterSpec(`Stage: parameters.${name}`, parameter);
  return { wrap: wrap && Object.freeze({ ...wrap }), order, fields, parameters };
}

/** A scene's options, under those of the host. */
export function mergeModelOptions(scene: ModelOptions, host: ModelOptions): ModelOptions {
  const declared = new Map(Object.entries(scene.parameters ?? {}));
  for (const [name, given] of Object.entries(host.parameters ?? {})) {
    const own = declared.get(name);
    if (typeof given !== 'number') declared.set(name, given);
    else if (own === undefined) throw unknownName('parameters', 'parameter', name, declared.keys());
    else declared.set(name, withValue(parameterSpecOf(own), given));
  }
  return {
    wrap: host.wrap ?? scene.wrap,
    order: host.order ?? scene.order,
    fields: { ...scene.fields, ...host.fields },
    parameters: Object.fromEntries(declared),
  };
}
