import { imageMeta } from 'image-meta';
import { resolvePath } from '../../../shared/paths.ts';
import type { Animation, Sheet } from '../../../shared/sheet.ts';
import { Mistake, type Problem } from '../../../shared/values/mistake.ts';
import { suggest } from '../../../shared/values/suggest.ts';
import type { JsonDocument } from '../files/json-document.ts';
import type { Path } from '../files/parse-json.ts';
import type { SceneFiles } from '../files/scene-files.ts';
import type { AnimationSpec, SheetSpec } from '../format/sheet-format.ts';
import { type Cut, range, readAtlas } from './read-atlas.ts';

const DEFAULT_FPS = 10;
const MOST_FRAMES = 65_536;
const GRID_KEYS = ['frameWidth', 'frameHeight', 'columns', 'rows', 'margin', 'spacing'] as const;

type Size = { width: number; height: number };

async function measure(image: string, files: SceneFiles): Promise<Size> {
  const bytes = await files.bytes(image);
  files.images.add(image);
  try {
    return imageMeta(bytes);
  } catch {
    throw new Mistake(`"${image}" is not an image whose size can be read. Export it as a PNG`);
  }
}

function cutGrid(
  spec: SheetSpec,
  image: string,
  size: Size,
  warn: (message: string) => void,
): Cut & { columns: number } {
  const { margin = 0, spacing = 0 } = spec;
  if (!(spec.frameWidth ?? spec.frameHeight ?? spec.columns ?? spec.rows))
    throw new Mistake('a grid needs "frameWidth" and "frameHeight", or "columns" and "rows"');
  const along = (whole: number, word: string, given?: number, count?: number): [length: number, count: number] => {
    const room = whole - 2 * margin + spacing;
    const length = given ?? room / (count ?? 1) - spacing;
    // Some packers leave the far margin out.
    const exact = room % (length + spacing) === 0;
    const fit = Math.floor((exact ? room : room + margin) / (length + spacing) + 1e-9);
    if (length <= 0 || fit < (count ?? 1))
      throw new Mistake(`"${image}" is ${whole} pixels ${word}, which is too few for ${count ?? 1} × ${length}`);
    const uneven = given ? !count && !exact && (room + margin) % (length + spacing) : length % 1;
    if (uneven)
      warn(
        `"${image}" is ${whole} pixels ${word}, which does not divide into ${given ? `frames of ${given}` : `${count} frames`}`,
      );
    return [length, count ?? fit];
  };
  const [width, columns] = along(size.width, 'wide', spec.frameWidth, spec.columns);
  const [height, rows] = along(size.height, 'high', spec.frameHeight, spec.rows);
  if (columns * rows > MOST_FRAMES) throw new Mistake(`a sheet may have ${MOST_FRAMES} frames, got ${columns * rows}`);
  const frames = range(0, columns * rows - 1).map((at) => {
    const [x, y] = [(at % columns) * (width + spacing), Math.floor(at / columns) * (height + spacing)];
    return {
      image,
      source: { x: x + margin, y: y + margin, width, height },
      rotated: false,
      width,
      height,
      left: 0,
      top: 0,
    };
  });
  return { frames, columns, sequences: new Map(spec.animations ? [] : [['idle', range(0, frames.length - 1)]]) };
}

/** The indexes of the frames that a scene gives an animation. */
function framesOf(spec: AnimationSpec, { frames, columns }: Cut & { columns?: number }): number[] {
  const { frames: listed, row, from, to } = spec;
  if (row !== undefined && !columns) throw new Mistake('only a grid has rows');
  if (listed && (from ?? to) !== undefined) throw new Mistake('give "frames", or "from" and "to", but not both');
  if (row !== undefined && row * columns! >= frames.length)
    throw new Mistake(`there is no row ${row}: the rows are 0 to ${frames.length / columns! - 1}`);
  const [first, count] = row === undefined ? [0, frames.length] : [row * columns!, columns!];
  const find = (frame: number | string): number => {
    if (typeof frame === 'number') {
      if (frame < count) return first + frame;
      throw new Mistake(
        `there is no frame ${frame}: the frames${row === undefined ? '' : ' of a row'} are 0 to ${count - 1}`,
      );
    }
    const found = frames.findIndex(({ name }) => name === frame);
    if (found >= 0) return found;
    throw new Mistake(
      `there is no frame "${frame}"${suggest(
        frame,
        frames.flatMap(({ name }) => name ?? []),
      )}`,
    );
  };
  if (listed?.length === 0) throw new Mistake('it needs at least one frame');
  return listed?.map(find) ?? range(find(from ?? 0), find(to ?? count - 1));
}

async function readSheet(
  spec: SheetSpec,
  path: Path,
  document: JsonDocument,
  files: SceneFiles,
  warnings: Problem[],
): Promise<Sheet> {
  const image = spec.image && resolvePath('', spec.image);
  let cut: Cut;
  if (spec.file !== undefined) {
    const key = GRID_KEYS.find((each) => spec[each] !== undefined);
    if (key) throw document.error([...path, key], 'a sheet with a "file" takes its frames from there');
    const file = resolvePath('', spec.file);
    if (/\.(png|jpe?g|gif|webp|svg|avif|ase|aseprite|tps)$/i.test(file))
      throw new Mistake(
        `"${file}" is not JSON. Give the JSON that is exported with the image, or { "image", "frameWidth", "frameHeight" }`,
      );
    cut = readAtlas(file, await files.read(file), image);
    for (const each of new Set(cut.frames.map((frame) => frame.image))) {
      const { width, height } = await measure(each, files);
      const outside = cut.frames.find(
        ({ image: own, source }) =>
          own === each && (source.x + source.width > width || source.y + source.height > height),
      );
      if (outside)
        throw new Mistake(
          `the frame "${outside.name}" of "${file}" lies outside "${each}", which is ${width} × ${height}. Export both again`,
        );
    }
  } else if (image) {
    cut = cutGrid(spec, image, await measure(image, files), (message) => {
      warnings.push(document.problem(path, message));
    });
  } else throw new Mistake('a sheet needs an "image", or the "file" that Aseprite or TexturePacker exported');

  const timed = (frames: readonly number[], fps = spec.fps): Animation => {
    let end = 0;
    return { frames, ends: frames.map((at) => (end += fps ? 1 / fps : (cut.frames[at].seconds ?? 1 / DEFAULT_FPS))) };
  };
  const animations = new Map([...cut.sequences].map(([name, frames]) => [name, timed(frames)]));
  for (const [name, given] of Object.entries(spec.animations ?? {})) {
    const own = (Array.isArray(given) ? { frames: given } : given) as AnimationSpec;
    const isRetimed = (own.frames ?? own.row ?? own.from ?? own.to) === undefined && cut.sequences.get(name);
    const frames = isRetimed || (await document.at([...path, 'animations', name], () => framesOf(own, cut)));
    animations.set(name, timed(frames, own.fps));
  }
  return { frames: cut.frames, animations, scale: spec.scale, rotation: spec.rotation ?? 'none' };
}

/** Reads the sheets of a scene's `sprites`. */
export async function readSheets(
  specs: Readonly<Record<string, SheetSpec | string>>,
  document: JsonDocument,
  files: SceneFiles,
): Promise<{ sheets: Map<string, Sheet>; warnings: Problem[] }> {
  const read = await Promise.all(
    Object.entries(specs).map(async ([name, given]) => {
      const [path, warnings] = [['sprites', name], [] as Problem[]];
      const spec = typeof given === 'string' ? { file: given } : given;
      return { name, warnings, sheet: await document.at(path, () => readSheet(spec, path, document, files, warnings)) };
    }),
  );
  return {
    sheets: new Map(read.map(({ name, sheet }) => [name, sheet])),
    warnings: read.flatMap(({ warnings }) => warnings),
  };
}
