// Adding, renaming and deleting the project's files.
import type { Draft } from 'immer';
import { languageOf, scriptLanguageOf } from '../../../shared/actor-spec.ts';
import { bytesOfDataUrl } from '../../../shared/data-url.ts';
import { mediaType } from '../../../shared/media-type.ts';
import { plainText } from '../../../shared/paths.ts';
import { soundEndings } from '../../../shared/sounds.ts';
import { decodeText } from '../../../shared/text.ts';
import type { Scene } from '../../index.ts';
import { recordIn } from '../document/exercise-file.ts';
import { freeName } from '../document/file-edits.ts';
import { baseOf, isSound, isTiledFile, isTiledMap, stemOf } from '../document/file-kinds.ts';
import {
  componentAt,
  mentionsOfFile,
  moveFile,
  removeFile,
  usesOfComponent,
  usesOfFile,
} from '../document/file-moves.ts';
import { mentionsOfComponent, quotedIn } from '../document/mentions.ts';
import { namedFiles } from '../document/named-files.ts';
import { FolderKeeper } from '../storage/folder-keeper.ts';
import { offerRenaming, reportRemoval } from './reports.ts';
import { edit, finishTyping, get, neighbours, set } from './store.ts';
import { arrange } from './workspace.ts';

const LARGEST_MIB = 16;
const PLAIN = String.raw`\p{L}\p{N}_\-. `;
const PLAIN_PATH = new RegExp(`^(?![. ])[${PLAIN}]+(/(?![. ])[${PLAIN}]+)*$`, 'u');

export const acceptedEndings =
  `lua js mjs ts json png jpg jpeg gif webp svg avif ${soundEndings.join(' ')} tmx tmj tsx tsj tx tj`.split(' ');

/** The project's files, and in a folder those beside them too, which are read once the scene names them. */
export const knownPaths = (scene: Scene = get().scene): string[] =>
  [...new Set([...Object.keys(scene.files ?? {}), ...neighbours()])].sort();

export async function sizeOfPicture(url: string): Promise<{ width: number; height: number }> {
  const image = Object.assign(new Image(), { src: url });
  await image.decode();
  return { width: image.naturalWidth, height: image.naturalHeight };
}

/** A text, or a data URL. Rejects for what could not be shown, played or read. */
async function contentOf(file: File, path: string): Promise<string> {
  const type = mediaType(path);
  if (file.size > LARGEST_MIB * 2 ** 20) throw new Error(`it is larger than ${LARGEST_MIB} MiB, which is the limit`);
  if (!type && !languageOf(path) && !isTiledFile(path) && !/\.json$/i.test(path))
    throw new Error(`a project holds only files that end in .${acceptedEndings.join(', .')}`);
  if (!type) return plainText(decodeText(new Uint8Array(await file.arrayBuffer())));
  const url = await new Promise<string>((resolve, reject) => {
    const reader = Object.assign(new FileReader(), {
      onload: () => resolve(reader.result as string),
      onerror: () => reject(reader.error),
    });
    reader.readAsDataURL(new Blob([file], { type }));
  });
  const decoding = isSound(path)
    ? new OfflineAudioContext(1, 1, 8000).decodeAudioData(bytesOfDataUrl(url).buffer)
    : sizeOfPicture(url);
  await decoding.catch(() => {
    throw new Error(
      `it is not a ${isSound(path) ? 'sound that this browser can play' : 'picture that this browser can show'}`,
    );
  });
  return url;
}

/** Names a new file in the scene, in the way that its kind needs. */
export function enlist(scene: Draft<Scene>, path: string): void {
  if (namedFiles(scene).includes(path)) return;
  const name = (taken: object): string => freeName(baseOf(stemOf(path)), Object.keys(taken));
  const json = /\.json$/i.test(path) ? recordIn<Record<string, unknown>>(scene.files?.[path]) : undefined;
  if (isSound(path)) scene.sounds = { ...scene.sounds, [name(scene.sounds ?? {})]: path };
  else if (json?.frames ?? json?.textures) scene.sprites = { ...scene.sprites, [name(scene.sprites ?? {})]: path };
  else if (json?.component) (scene.components ??= []).push(path);
  else if (languageOf(path) && !componentAt(scene, path)) (scene.modules ??= []).push(path);
}

/** A file takes the place of the project's own of that name, unless it was pasted. Resolves to the paths. */
export async function addFiles(files: readonly File[], replaces = true): Promise<string[]> {
  finishTyping();
  const { opened } = get();
  const [read, notes] = [new Map<string, string>(), [] as string[]];
  for (const file of files) {
    const name = file.name.normalize().replace(new RegExp(`[^${PLAIN}]|^[. ]`, 'gu'), '_');
    const own = replaces
      ? [...Object.keys(get().scene.files ?? {}), ...get().missing].filter((path) => baseOf(path) === name)
      : [];
    const ending = name.slice(stemOf(name).length);
    const path =
      own.length === 1 ? own[0] : freeName(stemOf(name), [...knownPaths(), ...read.keys()], [ending]) + ending;
    try {
      read.set(path, await contentOf(file, path));
      if (Object.hasOwn(get().scene.files ?? {}, path))
        notes.push(`${path} was replaced. Undo brings back the old one.`);
      else if (baseOf(path) !== file.name) notes.push(`${file.name} was added as ${path}.`);
    } catch (error) {
      notes.push(`${file.name} was not added: ${(error as Error).message}.`);
    }
  }
  if (get().opened !== opened) return [];
  const paths = [...read.keys()];
  edit(({ scene }) => {
    scene.files = { ...scene.files, ...Object.fromEntries(read) };
    // A component's script is no module, so the declarations come first.
    for (const path of paths.toSorted((a, b) => Number(!!languageOf(a)) - Number(!!languageOf(b)))) enlist(scene, path);
  });
  set({ notice: notes.join(' '), ...(paths.length && { tab: paths.find(isTiledMap) ?? paths[0], reveal: undefined }) });
  if (paths.length) arrange({ list: 'Files' });
  return paths;
}

const isSameKind = (a: string, b: string): boolean =>
  languageOf(a)
    ? scriptLanguageOf(a) === scriptLanguageOf(b)
    : mediaType(a)
      ? mediaType(a) === mediaType(b)
      : b.toLowerCase().endsWith(/(\.exercise)?\.\w+$/i.exec(a)?.[0].toLowerCase() ?? '');

/** Returns why it cannot have that name, if it cannot. */
export function renameFile(path: string, given: string): string | void {
  const { scene } = get();
  const typed = given.trim().replaceAll('\\', '/');
  const next = /\.\w+$/.test(typed) ? typed : typed + path.slice(stemOf(path).length);
  if (next === path) return undefined;
  const component = componentAt(scene, path);
  const wanted = (component?.paths ?? []).map((each) => stemOf(next) + each.slice(stemOf(each).length));
  // Some disks take two names that differ only in letter case for one file.
  const others = [...knownPaths(), ...namedFiles(scene)].filter(
    (each) => get().keeper instanceof FolderKeeper || each !== path,
  );
  const taken = others.find((each) => [next, ...wanted].some((one) => one.toLowerCase() === each.toLowerCase()));
  if (!PLAIN_PATH.test(next)) return "A file's name may have letters, digits, spaces, and _ - . and / between folders.";
  if (!isSameKind(path, next)) return `${path} must keep its ending, which says what kind of file it is.`;
  if (taken) return `There is already a file ${taken}.`;
  if (component && !/^[A-Za-z_]\w*$/.test(baseOf(stemOf(next))))
    return 'A component is named after its file, so that name may have only letters and digits.';
  const places = mentionsOfFile(scene, path).map(({ file, line }) => `${file}:${line}`);
  edit((project) => moveFile(project.scene, path, next));
  if (get().tab === path) set({ tab: next });
  if (places.length) arrange({ report: { text: `${path} is now ${next}, also in:`, facts: places } });
  if (component) offerRenaming(component.name, baseOf(stemOf(next)), mentionsOfComponent(get().scene, component.name));
}

export function deleteFile(path: string): void {
  finishTyping();
  const { scene, keeper } = get();
  const component = componentAt(scene, path);
  if (keeper instanceof FolderKeeper && !confirm(`Delete ${(component?.paths ?? [path]).join(' and ')} from the disk?`))
    return;
  edit((project) => removeFile(project.scene, path));
  const after = get().scene;
  if (component)
    return reportRemoval(
      `The component ${component.name}`,
      usesOfComponent(scene, component.name),
      mentionsOfComponent(after, component.name),
    );
  const namesGone = (['sounds', 'sprites'] as const).flatMap((key) =>
    Object.keys(scene[key] ?? {}).filter((name) => !after[key]?.[name]),
  );
  const wearers = (scene.actors ?? []).flatMap(({ name, sprite }) =>
    namesGone.includes(sprite as string) ? `the sprite of ${name ?? 'an actor'}` : [],
  );
  const mentions = [...mentionsOfFile(after, path), ...namesGone.flatMap((name) => quotedIn(after, name, /./))];
  reportRemoval(path, [...usesOfFile(scene, path), ...(isSound(path) ? [] : wearers)], mentions);
}
