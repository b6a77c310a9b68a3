import { type DraftPlace, fingerprint } from './draft-place.ts';

const VERSION = 2;
const MOST_EARLIER = 20;

interface Kept {
  /** Absent while the text is the original, so that a new original shows. */
  readonly source?: string;
  /** The fingerprint of the original from which `source` began. */
  readonly basis?: number;
  /** Texts that were replaced other than by typing, the latest last. */
  readonly earlier: readonly string[];
}

/** What is stored under a key. Storage that is denied holds nothing. */
function read(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

function parse(json: string | null, wanted: number): Kept | undefined {
  try {
    const { version, source, basis, earlier = [] } = JSON.parse(json!) as Partial<Kept> & { version: unknown };
    const isSound = [source ?? '', ...earlier].every((text) => typeof text === 'string');
    return version === wanted && isSound ? { source, basis, earlier } : undefined;
  } catch {
    return undefined;
  }
}

/**
 * A learner's text for one script, kept in the browser's storage where that is allowed.
 *
 * - Only typing changes a text for good. Whatever else replaces one sets it aside, for `undo`.
 * - A write never covers a text that this tab has not shown.
 */
export class Draft {
  readonly key: string;
  /** False while storage is denied or full, and the text lives only here. */
  isStored = true;
  private kept: Kept = { earlier: [] };
  /** The stored form, as this tab last read or wrote it. */
  private seen: string | null = null;

  constructor(
    { prefix, oldPrefixes }: DraftPlace,
    script: string,
    public original: string,
  ) {
    this.key = prefix + script;
    this.catchUp();
    this.migrate(oldPrefixes.map((old) => old + script));
  }

  get text(): string {
    return this.kept.source ?? this.original;
  }

  get canUndo(): boolean {
    return this.kept.earlier.some((text) => text !== this.text);
  }

  /** Whether the teacher has changed the original since the learner began. */
  get isOutdated(): boolean {
    const { source, basis } = this.kept;
    return source !== undefined && basis !== undefined && basis !== fingerprint(this.original);
  }

  /** Takes in what another tab has stored. Returns whether that changed the text. */
  catchUp(): boolean {
    const [json, before] = [read(this.key), this.text];
    const stored = json === this.seen ? undefined : parse(json, VERSION);
    this.seen = json;
    if (!stored) return false;
    this.kept = this.isStored ? stored : { ...stored, earlier: [...stored.earlier, before] };
    return this.text !== before;
  }

  /** Returns false if another tab had a newer text. That one stays, and `typed` is set aside. */
  type(typed: string): boolean {
    const wasStale = this.catchUp();
    if (wasStale) this.keep(this.text, [...this.kept.earlier, typed]);
    else this.keep(typed, this.kept.earlier);
    return !wasStale;
  }

  /** Sets the present text aside for another. */
  replace(text: string): void {
    this.catchUp();
    this.keep(text, [...this.kept.earlier, this.text]);
  }

  /** Brings back the latest text that was set aside. The present one goes last in line, so a slip loses nothing. */
  undo(): void {
    this.catchUp();
    const earlier = this.kept.earlier.filter((text) => text !== this.text);
    if (earlier.length) this.keep(earlier.at(-1)!, [this.text, ...earlier.slice(0, -1)]);
  }

  /** Version 1 knew no lessons, so its draft moves to the first that opens it, and shows in no other. */
  private migrate(keys: readonly string[]): void {
    const old = keys.flatMap((key) => {
      const source = parse(read(key), 1)?.source;
      return source === undefined ? [] : [{ key, source }];
    });
    if (!old.length) return;
    const texts = old.map(({ source }) => source);
    const text = this.seen === null ? texts.shift()! : this.text;
    this.keep(text, [...this.kept.earlier, ...texts]);
    if (this.isStored) for (const { key } of old) localStorage.removeItem(key);
  }

  private keep(text: string, setAside: readonly string[]): void {
    const earlier = setAside
      .filter((each, index) => each !== this.original && !setAside.includes(each, index + 1))
      .slice(-MOST_EARLIER);
    const basis = this.kept.basis ?? fingerprint(this.original);
    this.kept = text === this.original ? { earlier } : { source: text, basis, earlier };
    const json = text === this.original && !earlier.length ? null : JSON.stringify({ version: VERSION, ...this.kept });
    try {
      if (json === null) localStorage.removeItem(this.key);
      else localStorage.setItem(this.key, json);
      [this.seen, this.isStored] = [json, true];
    } catch {
      this.isStored = false;
    }
  }
}
