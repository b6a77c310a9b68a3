// A project taken apart, so that its parts can be compared and merged singly. No part depends on an
// actor's name or index: a reference holds the actor's id, and is spelt out again on assembly.
import type { Scene } from '../../index.ts';
import type { ActorId, Project, Spec } from './project.ts';
import { directoryOf, mapReferences, type Reference } from './references.ts';

/** The part `scene:actors` is the list of ids, which gives the actors' order. */
export type PartName = 'title:' | `scene:${string}` | `actor:${ActorId}` | `file:${string}`;
export type Parts = ReadonlyMap<PartName, unknown>;

export function splitName(part: PartName): [kind: string, key: string] {
  const colon = part.indexOf(':');
  return [part.slice(0, colon), part.slice(colon + 1)];
}

/** The path of the file that a part is, or undefined if it belongs to the scene. */
export const fileOf = (part: PartName): string | undefined => (part.startsWith('file:') ? part.slice(5) : undefined);

const TOKEN = /^\0(name|index):(\w+)$/;
const TOKENS_IN_JSON = /"\\u0000(?:name|index):(\w+)"/g;

/**
 * Any text in a component's property that is an actor's name counts as a reference here. Assembly gives
 * the same text back, so the declarations need not be known.
 */
const anyProperty = (): boolean => true;

export function partsOf({ title, scene, ids }: Project): Map<PartName, unknown> {
  const { find } = directoryOf(scene);
  const toToken = (reference: Reference): Reference => {
    const index = find(reference);
    return index === undefined ? reference : `\0${typeof reference === 'number' ? 'index' : 'name'}:${ids[index]}`;
  };
  const { files = {}, ...rest } = mapReferences(scene, toToken, anyProperty);
  const parts = new Map<PartName, unknown>([['title:', title]]);
  for (const [key, value] of Object.entries(rest)) parts.set(`scene:${key}`, key === 'actors' ? value && ids : value);
  for (const [index, spec] of rest.actors?.entries() ?? []) parts.set(`actor:${ids[index]}`, spec);
  for (const [path, text] of Object.entries(files)) parts.set(`file:${path}`, text);
  return parts;
}

/** References to actors that are not among the parts are dropped. */
export function assemble(parts: Parts): Project {
  const ofKind = (kind: string): [string, unknown][] =>
    [...parts].flatMap(([part, value]) =>
      value !== undefined && part.startsWith(kind) ? [[part.slice(kind.length), value]] : [],
    );
  const actors = new Map(ofKind('actor:'));
  const order = (parts.get('scene:actors') ?? []) as ActorId[];
  const ids = [...new Set([...order.filter((id) => actors.has(id)), ...actors.keys()])];
  const scene = Object.fromEntries(ofKind('scene:')) as unknown as Scene;
  if (scene.actors || ids.length) scene.actors = ids.map((id) => actors.get(id) as Spec);
  const files = ofKind('file:');
  if (files.length) scene.files = Object.fromEntries(files) as Record<string, string>;

  const { refer } = directoryOf(scene);
  const indexes = new Map(ids.map((id, index) => [id, index]));
  const fromToken = (reference: Reference): Reference | undefined => {
    const [, spelling, id] = TOKEN.exec(String(reference)) ?? [];
    if (!id) return reference;
    const index = indexes.get(id);
    return index === undefined || spelling === 'index' ? index : refer(index);
  };
  return { title: parts.get('title:') as string, scene: mapReferences(scene, fromToken, anyProperty), ids };
}

/** The actors that a part refers to, once for each reference. */
export function referredTo(part: PartName, value: unknown): ActorId[] {
  if (fileOf(part) !== undefined) return [];
  return Array.from(JSON.stringify(value ?? null).matchAll(TOKENS_IN_JSON), ([, id]) => id);
}

/** A value from within a part, as a person would read it. */
export function showValue(value: unknown, nameOf: (id: ActorId) => string): string {
  if (typeof value === 'string' && !TOKEN.test(value)) return value;
  return JSON.stringify(value, null, 2).replace(TOKENS_IN_JSON, (_, id: string) => JSON.stringify(nameOf(id)));
}
