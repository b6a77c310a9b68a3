/** A part of the renderer whose code is downloaded when it is first needed. */
export class OnDemand<Part> {
  /** Nothing until it has loaded. */
  part: Part | undefined;
  #loading: Promise<Part | undefined> | undefined;

  constructor(
    private readonly purpose: string,
    private readonly make: () => Promise<Part>,
    private readonly onLoad: () => void,
  ) {}

  /** Resolves to nothing if the download fails. */
  load(): Promise<Part | undefined> {
    return (this.#loading ??= this.make().then(
      (part) => {
        this.part = part;
        this.onLoad();
        return part;
      },
      (error: unknown) => void console.warn(`stagecue: the code that ${this.purpose} could not be loaded`, error),
    ));
  }

  /** The part if it has loaded. If not, its download starts. */
  need(): Part | undefined {
    if (!this.part) void this.load();
    return this.part;
  }
}
