import { handleFields } from '../../../shared/actor-fields.ts';
import { nowhere, type Place, type Problem } from '../../../shared/values/mistake.ts';
import { suggest } from '../../../shared/values/suggest.ts';
import type { Frame, LuaApi, Thread } from './lua-api.ts';

/** Lua cuts a chunk's name to this many bytes in messages. */
const SHORT_NAME = 59;
const OURS = /^stagecue[/:]/;

interface Chunk {
  readonly file: string;
  readonly texts: string[];
  /** By line. A crowd asks for the same few again and again. */
  readonly places: Place[];
}

/** Finds the author's file and line for commands and errors, passing over the library's own Lua. */
export class LuaPlaces {
  /** Chunk name to file, for the scripts and modules now compiled. */
  private readonly files = new Map<string, Chunk>();

  private last: { readonly source: string; readonly chunk: Chunk | undefined } | undefined = undefined;

  private readonly frame: Frame = { source: '', line: 0 };

  constructor(private readonly lua: LuaApi) {}

  /** Returns the function that forgets the file again. */
  register(file: string, text: string): () => void {
    if (OURS.test(file)) return () => {};
    const entry = this.files.get(`=${file}`) ?? { file, texts: [], places: [] };
    this.files.set(`=${file}`, entry);
    entry.texts.push(text);
    this.last = undefined;
    return () => {
      entry.texts.splice(entry.texts.indexOf(text), 1);
      if (!entry.texts.length) this.files.delete(`=${file}`);
      this.last = undefined;
    };
  }

  /** The result is good until the next call. */
  frameAt(L: Thread, level: number): Readonly<Frame> | undefined {
    return this.lua.frame(L, level, this.frame) ? this.frame : undefined;
  }

  /** The place of the frame at this level, if it is the author's. */
  at(L: Thread, level: number): Place | undefined {
    const frame = this.frameAt(L, level);
    return frame && this.placeOf(frame);
  }

  /** The innermost line of the author's from this level out, or line 0 if the thread has none. */
  of(L: Thread, innermost = 0): Place {
    for (let level = innermost; level < 64; level++) {
      const frame = this.frameAt(L, level);
      if (!frame) break;
      const place = this.placeOf(frame);
      if (place) return place;
    }
    return nowhere;
  }

  /** The author's lines on a thread's stack that are in other files than this one, innermost first. */
  outside(L: Thread, file: string): Place[] {
    const places = [];
    for (let level = 0, frame; level < 200 && (frame = this.frameAt(L, level)); level++) {
      const place = this.placeOf(frame);
      if (place && place.file !== file) places.push(place);
    }
    return places;
  }

  /** Nothing unless the frame is the author's. */
  placeOf({ source, line }: Frame): Place | undefined {
    if (line <= 0) return undefined;
    if (source !== this.last?.source) this.last = { source, chunk: this.files.get(source) };
    const { chunk } = this.last;
    return chunk && (chunk.places[line] ??= { file: chunk.file, line });
  }

  traceback(L: Thread): string {
    const lines = ['stack traceback:'];
    for (let level = 0, frame; lines.length < 20 && (frame = this.frameAt(L, level)); level++) {
      const entry = this.files.get(frame.source);
      if (entry) lines.push(`\t${entry.file}:${frame.line}`);
    }
    return lines.join('\n');
  }

  /** Splits an error's text into its place and message. `fallback` serves if the text has no place. */
  problem(text: string, fallback: Place, knownNames: Iterable<string>): Problem {
    let place = fallback;
    let message = text;
    for (let match; (match = /^(.+?):(\d+): ([^]*)$/.exec(message));) {
      const file = this.fileCalled(match[1]);
      if (file === undefined && !OURS.test(`${match[1]}:`)) break;
      if (file !== undefined) place = { file, line: Number(match[2]) };
      message = match[3];
    }
    return { ...place, message: message + this.hint(message, place.file, knownNames) };
  }

  private fileCalled(short: string): string | undefined {
    const exact = this.files.get(`=${short}`);
    if (exact || new TextEncoder().encode(short).length < SHORT_NAME) return exact?.file;
    const start = short.replace(/\uFFFD$/, '');
    return [...this.files.values()].find(({ file }) => file.startsWith(start))?.file;
  }

  private hint(message: string, file: string, knownNames: Iterable<string>): string {
    const [, kind, name] = /nil value \((global|method|field) '(\w+)'\)$/.exec(message) ?? [];
    if (!name) return '';
    const text = this.files.get(`=${file}`)?.texts.at(-1) ?? '';
    const declared = [...text.matchAll(/\b(?:function|local)\s+(?:function\s+)?(?:\w+[.:])*(\w+)|(\w+)\s*=[^=]/g)];
    return suggest(name, [
      ...knownNames,
      ...(kind === 'global' ? [] : handleFields),
      ...declared.map((match) => match[1] ?? match[2]),
    ]);
  }
}
