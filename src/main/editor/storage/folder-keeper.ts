import { messageOf } from '../../../shared/values/mistake.ts';
import { getField } from '../../../shared/values/values.ts';
import { keysOf } from '../document/equality.ts';
import { componentScripts, moduleFolders, namedFiles } from '../document/named-files.ts';
import { WorkingCopy } from '../document/working-copy.ts';
import { type Keeper, type Trouble, type Unsaved, withOnlyFiles } from './keeper.ts';
import { Merger, type Unit } from './merger.ts';
import { SceneFile } from './scene-file.ts';
import { Outdated, type Reading, type ServedFolder } from './served-folder.ts';

/** Keeps a project in the folder that `stagecue edit` serves. It writes only the files that the user has changed. */
export class FolderKeeper implements Keeper {
  readonly key: string;
  readonly merger: Merger;
  troubles: readonly Trouble[] = [];
  neighbours: readonly string[] = [];
  readonly #sceneFile: SceneFile;
  /** The user has asked for a scene file that is gone to be written again. */
  #restoresScene = false;
  #turn: Promise<void> = Promise.resolve();

  private constructor(
    readonly folder: ServedFolder,
    key: string,
    sceneFile: SceneFile,
    unsaved: Unsaved | undefined,
  ) {
    const { base, project } = unsaved ?? { base: sceneFile.project, project: sceneFile.project };
    this.key = key;
    this.merger = new Merger(new WorkingCopy(project), base);
    this.#sceneFile = sceneFile;
  }

  /** Throws if the scene cannot be read. `findUnsaved` gives the edits that were left over under a key. */
  static async open(folder: ServedFolder, findUnsaved?: (key: string) => Unsaved | undefined): Promise<FolderKeeper> {
    const { scene: path, identity, files } = await folder.read([], []);
    const [key, text] = [`folder:${identity}${folder.world ? `/${path}` : ''}`, files[path]];
    const unsaved = findUnsaved?.(key);
    const earlier = unsaved && { ...unsaved.base, scene: { ...unsaved.base.scene, files: undefined } };
    const sceneFile = new SceneFile(path, earlier);
    if (text?.trim()) sceneFile.read(text, unsaved?.project);
    const keeper = new FolderKeeper(folder, key, sceneFile, unsaved);
    await keeper.sync();
    return keeper;
  }

  sync(): Promise<void> {
    return (this.#turn = this.#turn.then(async () => {
      const troubles: Trouble[] = [];
      try {
        await this.#exchange(troubles);
      } catch (error) {
        troubles.push({ message: `Nothing is being saved: ${messageOf(error)}.` });
      }
      this.troubles = troubles;
    }));
  }

  get isSaved(): boolean {
    return !this.merger.unsaved.length;
  }

  /** The files that were not edited are left out, since they are on disk. */
  snapshot(): Unsaved {
    const { base, copy, unsaved } = this.merger;
    return { base: withOnlyFiles(base, unsaved), project: withOnlyFiles(copy.project, unsaved) };
  }

  async #exchange(troubles: Trouble[]): Promise<void> {
    const sceneFile = this.#sceneFile;
    const [{ files, neighbours }, obstacle] = await this.#read();
    const { scene } = sceneFile.project;
    const beside = Object.entries(files).filter(([path, text]) => path !== sceneFile.path && text !== null);
    const all = { ...(Object.fromEntries(beside) as Record<string, string>), ...scene.files };
    const { wanted, units } = this.merger.merge({ ...sceneFile.project, scene: { ...scene, files: all } });
    this.neighbours = neighbours;
    if (obstacle) troubles.push(obstacle);

    const save = async (some: Unit[], path: string, write: () => Promise<void>): Promise<boolean> => {
      try {
        await write();
        this.merger.saved(wanted, some);
        return true;
      } catch (error) {
        // The next read finds what was written there meanwhile, and merges it.
        if (!(error instanceof Outdated)) troubles.push({ message: `${path} is not saved: ${messageOf(error)}.` });
        return false;
      }
    };
    const put = (path: string, text: string | undefined): Promise<void> =>
      this.folder.write(path, text ?? null, getField(files, path) ?? null);
    const textOf = (path: string): string | undefined => getField(wanted.scene.files, path);
    const own = units.filter((unit): unit is string => unit !== undefined && !sceneFile.embeds(unit));
    const inScene = units.filter((unit) => unit === undefined || sceneFile.embeds(unit));

    // New files come before the scene and removals after it, so that it never names a file that is not there.
    for (const path of own) if (textOf(path) !== undefined) await save([path], path, () => put(path, textOf(path)));
    if (!obstacle && (inScene.length || this.#restoresScene)) {
      const write = (): Promise<void> => sceneFile.write(wanted, (text) => put(sceneFile.path, text));
      if (await save(inScene, sceneFile.path, write)) this.#restoresScene = false;
    }
    if (this.merger.unsaved.includes(undefined)) return;
    for (const path of own) if (textOf(path) === undefined) await save([path], path, () => put(path, undefined));
  }

  /** Reads every file that either side has or names. Also gives what keeps the scene from being written. */
  async #read(): Promise<[Reading, Trouble | undefined]> {
    const needs = (): [files: string[], folders: string[]] => {
      const scenes = [this.merger.base, this.merger.copy.project, this.#sceneFile.project].map(({ scene }) => scene);
      const paths = [
        ...keysOf(...scenes.map(({ files }) => files)),
        ...scenes.flatMap((scene) => [...namedFiles(scene), ...componentScripts(scene)]),
      ];
      return [[...new Set(paths)].sort(), [...new Set(scenes.flatMap(moduleFolders))].sort()];
    };
    for (;;) {
      const asked = needs();
      const reading = await this.folder.read(...asked);
      const obstacle = this.#readScene(reading.files[this.#sceneFile.path]);
      const known = new Set(asked.flat());
      if (needs().every((paths) => paths.every((path) => known.has(path)))) return [reading, obstacle];
    }
  }

  #readScene(text: string | null): Trouble | undefined {
    const { path, text: last } = this.#sceneFile;
    if (last === undefined && !text?.trim()) return undefined;
    if (text === null) {
      const remedy = { label: 'Write it again', act: () => void (this.#restoresScene = true) };
      const message = `${path} is no longer in the folder, so changes to the scene are not being saved.`;
      return this.#restoresScene ? undefined : { message, remedy };
    }
    try {
      this.#sceneFile.read(text, this.merger.copy.project);
      return undefined;
    } catch (error) {
      return { message: `${messageOf(error)}. Changes to the scene will be saved once it is mended on disk.` };
    }
  }
}
