import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import { getField } from '../../../shared/values/values.ts';
import type { Scene } from '../../index.ts';
import { fingerprint } from '../document/equality.ts';
import { recogniseActors } from '../document/match-items.ts';
import { type ActorId, emptyScene, type Project, projectOf } from '../document/project.ts';
import { parseScene } from './parse-scene.ts';
import { formatJson, patchJson } from '../document/patch-json.ts';

const MOST_TEXTS = 30;

/** A scene's file, as it was when last valid. It knows which of the file's actors is which of the project's. */
export class SceneFile {
  /** Undefined until the file has held a scene. */
  text: string | undefined;
  /** Its `files` are only those that the text itself embeds. */
  project: Project;
  /** Texts that the editor has replaced since anyone else wrote the file, so that Undo restores one exactly. */
  readonly #replaced = new Map<string, string>();
  /** The text of each actor that has been removed, for the comments inside it. */
  readonly #removed = new Map<ActorId, string>();

  constructor(
    readonly path: string,
    earlier = projectOf(path, emptyScene),
  ) {
    this.project = earlier;
  }

  /** Throws if the text is not valid, and then stays as it was. */
  read(text: string, mine = this.project): void {
    if (text === this.text) return;
    const scene = parseScene(this.path, text);
    this.project = { title: this.path, scene, ids: recogniseActors(scene.actors ?? [], this.project, mine) };
    this.text = text;
    this.#replaced.clear();
  }

  embeds(path: string): boolean {
    return getField(this.project.scene.files, path) !== undefined;
  }

  /** Gives `save` the text that holds a project's scene, and takes it as the file's if that succeeds. */
  async write({ scene: whole, ids }: Project, save: (text: string) => Promise<void>): Promise<void> {
    const embedded = Object.entries(whole.files ?? {}).filter(([path]) => this.embeds(path));
    const scene: Scene = { ...whole, files: this.project.scene.files && Object.fromEntries(embedded) };
    const text = this.#replaced.get(fingerprint(scene)) ?? this.#patched(scene, ids);
    await save(text);
    if (this.text !== undefined) this.#remember(this.text, new Set(ids));
    this.text = text;
    this.project = { title: this.path, scene, ids };
  }

  #patched(scene: Scene, ids: readonly ActorId[]): string {
    if (this.text === undefined) return `${formatJson(scene)}\n`;
    const indexes = new Map(this.project.ids.map((id, index) => [id, index]));
    return patchJson(this.text, scene, { actors: ids.map((id) => indexes.get(id) ?? this.#removed.get(id) ?? -1) });
  }

  #remember(text: string, staying: ReadonlySet<ActorId>): void {
    const { scene, ids } = this.project;
    this.#replaced.set(fingerprint(scene), text);
    if (this.#replaced.size > MOST_TEXTS) this.#replaced.delete(this.#replaced.keys().next().value!);
    if (ids.every((id) => staying.has(id))) return;
    const nodes = findNodeAtLocation(parseTree(text, [], { allowTrailingComma: true })!, ['actors'])!.children!;
    for (const [index, { offset, length }] of nodes.entries())
      if (!staying.has(ids[index])) this.#removed.set(ids[index], text.slice(offset, offset + length));
  }
}
