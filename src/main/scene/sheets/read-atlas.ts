import * as v from 'valibot';
import { atlasImagePath, type SheetFrame } from '../../../shared/sheet.ts';
import { isRecord } from '../../../shared/values/values.ts';
import { JsonDocument } from '../files/json-document.ts';
import type { Path } from '../files/parse-json.ts';
import { boolean, list, number, oneOf, record, text } from '../format/scene-schema.ts';

export interface CutFrame extends SheetFrame {
  readonly name?: string;
  readonly seconds?: number;
}

/** A sheet's frames, and the animations that its own file gives. */
export interface Cut {
  readonly frames: readonly CutFrame[];
  readonly sequences: ReadonlyMap<string, readonly number[]>;
}

interface RawFrame {
  filename?: string;
  frame: { x: number; y: number; w: number; h: number };
  rotated?: boolean;
  spriteSourceSize?: { x: number; y: number };
  sourceSize?: { w: number; h: number };
  duration?: number;
}
interface RawPage {
  image?: string;
  frames: RawFrame[] | Record<string, RawFrame>;
}
interface RawAtlas extends RawPage {
  textures?: RawPage[];
  animations?: Record<string, string[]>;
  meta?: { image?: string; frameTags?: { name: string; from: number; to: number; direction?: string }[] };
}

const loose = (entries: v.ObjectEntries): v.GenericSchema => v.looseObject(entries, 'a record');
const amount = v.pipe(number, v.minValue(0, 'a number, 0 or more'));
const index = v.pipe(amount, v.integer('a whole number'));
const frameSchema = loose({
  filename: v.optional(text),
  frame: loose({ x: amount, y: amount, w: amount, h: amount }),
  rotated: v.optional(boolean),
  spriteSourceSize: v.optional(loose({ x: number, y: number })),
  sourceSize: v.optional(loose({ w: amount, h: amount })),
  duration: v.optional(amount),
});
const frames = v.lazy((given) => (Array.isArray(given) ? list(frameSchema) : record(frameSchema)));
const direction = v.optional(oneOf(['forward', 'reverse', 'pingpong', 'pingpong_reverse']));
const common = {
  animations: v.optional(record(list(text))),
  meta: v.optional(
    loose({
      image: v.optional(text),
      frameTags: v.optional(list(loose({ name: text, from: index, to: index, direction }))),
    }),
  ),
};
const onePage = loose({ ...common, frames });
const severalPages = loose({ ...common, textures: list(loose({ image: text, frames })) });

export const range = (from: number, to: number): number[] =>
  Array.from({ length: Math.abs(to - from) + 1 }, (_, step) => from + (to < from ? -step : step));

/** Frames named "walk_1.png", "walk_2.png" and "walk_10.png" are the animation "walk", in that order. */
function groupByName(all: readonly CutFrame[]): Map<string, number[]> {
  const groups = new Map<string, [order: number, frame: number][]>();
  for (const [at, { name = '' }] of all.entries()) {
    const stem = name.slice(-300).replace(/\.[a-z]{3,8}$/i, '');
    const numbered = /[\s_\-/.]*\(?(\d+)\)?$/.exec(stem);
    const group = stem.slice(0, numbered?.index) || 'idle';
    if (!groups.has(group)) groups.set(group, []);
    groups.get(group)!.push([Number(numbered?.[1] ?? 0), at]);
  }
  return new Map([...groups].map(([name, group]) => [name, group.sort(([a], [b]) => a - b).map(([, at]) => at)]));
}

/** Reads the JSON that Aseprite and TexturePacker export. `image` goes before the one that the file names. */
export function readAtlas(file: string, source: string, image: string | undefined): Cut {
  const document = JsonDocument.parse(file, source);
  const given = isRecord(document.value) ? document.value : {};
  if (!given.frames && !given.textures)
    throw document.error([], 'it has no "frames", so it is not the JSON that Aseprite or TexturePacker exports');
  document.check(given.textures ? severalPages : onePage);
  const atlas = document.value as RawAtlas;

  const all = (atlas.textures ?? [{ ...atlas, image: atlas.meta?.image }]).flatMap((page) => {
    if (!image && !page.image) throw document.error(['meta'], 'it names no image, so the scene must give "image"');
    const path = image ?? atlasImagePath(file, page.image!);
    const named = Object.entries(page.frames);
    // JavaScript puts keys that are numbers in numeric order, which is also the order of frames so named.
    return named.map(([key, { filename = key, frame, rotated = false, ...raw }]): CutFrame => ({
      name: filename,
      image: path,
      source: { x: frame.x, y: frame.y, width: rotated ? frame.h : frame.w, height: rotated ? frame.w : frame.h },
      rotated,
      width: raw.sourceSize?.w || frame.w || 1,
      height: raw.sourceSize?.h || frame.h || 1,
      left: raw.spriteSourceSize?.x ?? 0,
      top: raw.spriteSourceSize?.y ?? 0,
      seconds: raw.duration ? raw.duration / 1000 : undefined,
    }));
  });
  if (!all.length) throw document.error(['frames'], 'there are none');

  const tags = atlas.meta?.frameTags ?? [];
  const sequences = tags.length ? new Map<string, number[]>() : groupByName(all);
  for (const [at, { name, from, to, direction: way = '' }] of tags.entries()) {
    const path: Path = ['meta', 'frameTags', at];
    if (Math.max(from, to) >= all.length)
      throw document.error(
        path,
        `"${name}" goes up to frame ${Math.max(from, to)}, and the last is ${all.length - 1}. Export it with its empty and duplicate frames`,
      );
    if (sequences.has(name)) throw document.error(path, `there is already a tag called "${name}"`);
    const out = way.endsWith('reverse') ? range(to, from) : range(from, to);
    sequences.set(name, way.startsWith('pingpong') ? [...out, ...out.slice(1, -1).reverse()] : out);
  }
  const byName = new Map(all.map(({ name }, at) => [name, at]));
  for (const [name, names] of Object.entries(atlas.animations ?? {})) {
    const missing = names.findIndex((each) => !byName.has(each));
    if (missing >= 0) throw document.error(['animations', name, missing], `there is no frame "${names[missing]}"`);
    if (names.length)
      sequences.set(
        name,
        names.map((each) => byName.get(each)!),
      );
  }
  return { frames: all, sequences };
}
