/** What each type of field holds. The names are those of `parameterRules`. */
interface FieldTypes {
  number: number;
  positive: number;
  amount: number;
  fraction: number;
  boolean: boolean;
  string: string;
  text: string;
  strings: readonly string[];
  sprite: string | readonly string[];
}

export interface FieldSpec {
  readonly type: keyof FieldTypes;
  /** Its value when `spawn` gives none. A field without this may hold nothing. */
  readonly initial?: number | boolean | string | readonly string[];
  /** With `write`, the host and scripts may assign it. With `read`, both may read it. With `host`, only the host may. */
  readonly access: 'write' | 'read' | 'host';
  /** It is part of the actor's motion, which `Tracks` holds. */
  readonly moves?: true;
}

/**
 * The fields of an actor. The options of `spawn` and their checks, both kinds of handle, the workers'
 * mirrors, saves, the scene's schema, the typings and the inspector all follow from this table.
 */
export const actorFields = {
  /** Grows to the right. Default 0. Assigning it, or `y`, ends a move under way. */
  x: { type: 'number', initial: 0, access: 'write', moves: true },
  /** Grows downward. Default 0. */
  y: { type: 'number', initial: 0, access: 'write', moves: true },
  /** Degrees clockwise from +x, in [0, 360). Default 0. Assigning it ends a `move` or turn under way. */
  heading: { type: 'number', initial: 0, access: 'write', moves: true },
  /** Units a second. Default 100. A change applies from the next move. */
  speed: { type: 'positive', initial: 100, access: 'write', moves: true },
  /** Degrees a second. Default 90. A change applies from the next turn. */
  turnSpeed: { type: 'positive', initial: 90, access: 'write', moves: true },
  /** What `nearby` filters by. */
  tags: { type: 'strings', initial: Object.freeze([]), access: 'write' },
  /** The width of its box, which is centred on its position. Default 0, which makes it a point. */
  width: { type: 'amount', initial: 0, access: 'read' },
  /** The height of its box. Default 0. */
  height: { type: 'amount', initial: 0, access: 'read' },
  /** Its box stops other actors. */
  solid: { type: 'boolean', initial: false, access: 'write' },
  /** Its box raises `enter` and `leave`. */
  trigger: { type: 'boolean', initial: false, access: 'write' },
  /** A renderer draws the path that it has taken. */
  trail: { type: 'boolean', initial: false, access: 'host' },
  /** What a renderer draws: a shape, a character, or an image. A list gives left, up, right and down. */
  sprite: { type: 'sprite', access: 'write' },
  /** Text that a renderer draws beside it. */
  label: { type: 'text', access: 'write' },
  /** A CSS colour for its shape and trail. */
  color: { type: 'string', access: 'write' },
  /** A hidden actor is not drawn, clicked or touched. Its box still works, and its pen still draws. Default true. */
  visible: { type: 'boolean', initial: true, access: 'write' },
  /** How many times its size it is drawn, clicked and touched. Solids and triggers go by its box. Default 1. */
  scale: { type: 'amount', initial: 1, access: 'write' },
  /** From 0, which is clear, to 1. Default 1. */
  opacity: { type: 'fraction', initial: 1, access: 'write' },
  /** It is drawn over the actors of lower layers. Default 0. */
  layer: { type: 'number', initial: 0, access: 'write' },
  /** `loadLevel` keeps it. */
  stays: { type: 'boolean', initial: false, access: 'write' },
  /** It senses and collides only with actors of the same space. Default ''. */
  space: { type: 'string', initial: '', access: 'read' },
} as const satisfies Record<string, FieldSpec>;

type Table = typeof actorFields;
type ValueOf<Row extends FieldSpec> = FieldTypes[Row['type']] | (Row extends { initial: unknown } ? never : undefined);
type NamesWith<Shape> = { [Name in keyof Table]: Table[Name] extends Shape ? Name : never }[keyof Table];

export type FieldName = keyof Table;
export type MotionField = NamesWith<{ moves: true }>;
export type AssignableField = NamesWith<{ access: 'write' }>;
export type FieldValues = { -readonly [Name in keyof Table]: ValueOf<Table[Name]> };
/** The fields that are not motion. Such a record is replaced whole and never changed, so actors and batches share it. */
export type Traits = Readonly<Omit<FieldValues, MotionField>>;
/** An actor's motion at one time. */
export type Motion = Readonly<Pick<FieldValues, MotionField>>;

export const fieldNames = Object.keys(actorFields) as readonly FieldName[];
export const fieldSpec = (name: FieldName): FieldSpec => actorFields[name];
export const isMotion = (name: FieldName): name is MotionField => !!fieldSpec(name).moves;
export const assignableFields: readonly string[] = fieldNames.filter((name) => fieldSpec(name).access === 'write');

/** What scripts read from an actor's handle. Engines name one by its index here; the pose comes first. */
export const handleFields: readonly string[] = [
  ...fieldNames.filter((name) => fieldSpec(name).access !== 'host'),
  'name',
  'props',
  'removed',
];

const traitNames = fieldNames.filter((name) => !isMotion(name));
export const initialTraits = Object.fromEntries(traitNames.map((name) => [name, fieldSpec(name).initial])) as Traits;

export function withTrait(traits: Traits, name: FieldName, value: unknown): Traits {
  return { ...traits, [name]: Array.isArray(value) ? Object.freeze([...(value as string[])]) : value };
}

/** The traits that checked options of `spawn` give. */
export function traitsOf(given: Partial<FieldValues>): Traits {
  let traits = initialTraits;
  for (const name of traitNames) if (given[name] !== undefined) traits = withTrait(traits, name, given[name]);
  return traits;
}

export function motionOf({ x, y, heading, speed, turnSpeed }: Partial<FieldValues>): Motion {
  return {
    x: x ?? actorFields.x.initial,
    y: y ?? actorFields.y.initial,
    heading: heading ?? actorFields.heading.initial,
    speed: speed ?? actorFields.speed.initial,
    turnSpeed: turnSpeed ?? actorFields.turnSpeed.initial,
  };
}
