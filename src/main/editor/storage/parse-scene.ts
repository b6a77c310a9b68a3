import { findNodeAtLocation, type Node, type ParseError, parseTree } from 'jsonc-parser';
import * as v from 'valibot';
import type { Scene } from '../../index.ts';

const record = <T extends v.ObjectEntries>(entries: T): v.GenericSchema =>
  v.pipe(
    v.custom<object>((value) => !Array.isArray(value), 'a record'),
    v.looseObject(entries, 'a record') as v.GenericSchema<object>,
  );
const list = (item: v.GenericSchema): v.GenericSchema => v.optional(v.array(item, 'a list'));
const text = v.string('text');
const oneScript = v.union([text, record({ language: text, source: text, name: v.optional(text) })]);
const script = v.optional(v.union([oneScript, v.array(oneScript)], 'a path, { language, source }, or a list of them'));

/** Only as much of a scene's shape as the editor walks. Any other fault is for the stage to report. */
const editable = record({
  actors: list(
    record({
      name: v.optional(text),
      script,
      tags: list(text),
      props: v.optional(record({})),
      components: v.optional(v.record(text, record({}), 'a record')),
    }),
  ),
  level: v.optional(
    v.union([text, record({ map: list(text), tiles: list(v.array(v.unknown())) })], 'a path, or { map, tileSize }'),
  ),
  wires: list(record({ from: record({}), to: record({}) })),
  modules: list(text),
  components: list(text),
  files: v.optional(v.record(text, text, 'a record')),
});

/** Throws, with the line, for a text that the editor cannot work on. */
export function parseScene(file: string, source: string): Scene {
  const errorAt = (offset: number, message: string): Error =>
    new Error(`${file}:${source.slice(0, offset).split('\n').length}: ${message}`);
  const read = ({ type, value, children = [] }: Node): unknown => {
    if (type !== 'object') return type === 'array' ? children.map(read) : value;
    const fields = new Map<string, unknown>();
    for (const [{ value: key, offset }, child] of children.map((property) => property.children!)) {
      if (fields.has(key as string)) throw errorAt(offset, `the key "${key}" is given twice`);
      fields.set(key as string, read(child));
    }
    return Object.fromEntries(fields);
  };
  const errors: ParseError[] = [];
  const tree = parseTree(source, errors, { allowTrailingComma: true });
  if (!tree || errors.length) throw errorAt(errors[0]?.offset ?? 0, 'this is not valid JSON');
  const scene = read(tree);
  const [issue] = v.safeParse(editable, scene, { abortEarly: true }).issues ?? [];
  if (!issue) return scene as Scene;
  const path = (issue.path ?? []).map(({ key }) => key as string | number);
  const node = findNodeAtLocation(tree, path);
  const { offset } = node ?? findNodeAtLocation(tree, path.slice(0, -1)) ?? tree;
  throw errorAt(offset, `${path.join('.') || 'the scene'} ${node ? `must be ${issue.message}` : 'is missing'}`);
}
