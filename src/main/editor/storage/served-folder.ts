/** What `stagecue edit` answers to a read. */
export interface Reading {
  /** The scene's path. */
  readonly scene: string;
  /** Sets this scene apart from any other that is served at the same address, before or after. */
  readonly identity: string;
  /** Null for a file that is not there. */
  readonly files: Readonly<Record<string, string | null>>;
  /** The paths of the other files in the same folders. */
  readonly neighbours: readonly string[];
}

/** The file no longer holds what a write was based on. */
export class Outdated extends Error {}

export type Post = (route: string, body: string) => Promise<Response>;

/** The folder that `stagecue edit` served when it was first read. No other is read or written afterwards. */
export class ServedFolder {
  #identity: string | undefined;

  /** `world` is the name of a scene beside the served one, which is then read in its place. */
  constructor(
    private readonly post: Post,
    readonly world?: string,
  ) {}

  /** The same folder, with another scene open. */
  at(world: string | undefined): ServedFolder {
    const other = new ServedFolder(this.post, world);
    other.#identity = this.#identity;
    return other;
  }

  /** Reads the scene and what it uses, the files in `more`, and the scripts in `folders`. */
  async read(more: readonly string[], folders: readonly string[]): Promise<Reading> {
    const reading = (await this.#call('read', { more, folders, world: this.world })) as Reading;
    if ((this.#identity ??= reading.identity) === reading.identity) return reading;
    throw this.#displaced();
  }

  /** Null stands for no file, as `text` and as `base`. */
  async write(path: string, text: string | null, base: string | null): Promise<void> {
    await (text === null ? this.#call('remove', { path, base }) : this.#call('write', { path, text, base }));
  }

  async #call(route: string, body: object): Promise<unknown> {
    const response = await this.post(route, JSON.stringify({ ...body, identity: this.#identity })).catch(() => {
      throw new Error('"stagecue edit" does not answer. Start it again, and this tab will save');
    });
    if (response.ok) return response.json();
    if (response.status === 412 || response.status === 404) throw this.#displaced();
    throw new (response.status === 409 ? Outdated : Error)(await response.text());
  }

  #displaced(): Error {
    return new Error(
      'this address now serves another project. Run "stagecue edit" on this one again, or reload to open the other',
    );
  }
}
