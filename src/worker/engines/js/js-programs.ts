import { type Failure, nowhere, type Place, SourceError } from '../../../shared/values/mistake.ts';
import type { Program } from '../engine.ts';
import type { Outside } from './compile/calls.ts';
import { compile, type Compiled } from './compile/compile.ts';
import type { Unit } from './compile/printer.ts';
import { LINES } from './runtime/conventions.ts';
import { explain } from './explain.ts';
import type { Vm } from './vm.ts';

export interface JsProgram extends Program {
  /** The place of its first line. */
  readonly start: number;
  /** Its number in the runtime, compiled for a realm of its own or for a shared one. */
  loaded(shared: boolean): number;
}

interface Source extends Pick<Unit, 'file' | 'text' | 'isAuthors'> {
  /** The places that have been asked for, by line. */
  readonly places: Place[];
}

/** A frame of a stack, in a program: the program's number and its line. */
const FRAME = /\?(\d+):(\d+)(?::\d+)?\)?$/gm;

const isAuthors = (file: string): boolean => !!file && !file.startsWith('stagecue/');

/** The compiled scripts and modules, and the way back from their places and stacks to the author's lines. */
export class JsPrograms {
  private readonly sources = new Map<number, Source>();
  /** By a program's number: the source's line for each of its own. */
  private readonly lineMaps = new Map<number, readonly number[]>();
  private lastId = 0;

  constructor(
    private readonly vm: Vm,
    private readonly outside: Outside,
  ) {}

  compile(file: string, text: string): JsProgram {
    const id = ++this.lastId;
    const source = { file, text, isAuthors: isAuthors(file), places: [] };
    let links: Compiled['links'];
    let stops: readonly number[] = [];
    const loaded = (shared: boolean): number => {
      const number = id * 2 + Number(shared);
      if (this.lineMaps.has(number)) return number;
      const compiled = this.load(number, { ...source, id, shared });
      this.lineMaps.set(number, compiled.lines);
      ({ links, stops } = compiled);
      return number;
    };
    const release = (): void => {
      this.sources.delete(id);
      for (const number of [id * 2, id * 2 + 1]) if (this.lineMaps.delete(number)) this.vm.enter('unload', number);
    };
    loaded(false);
    this.sources.set(id, source);
    return { start: id * LINES + 1, stops, loaded, links: () => links, release };
  }

  /** Loads a text of the host's as program 0, which returns its last expression. `variables` hide the built-ins of their names. */
  loadEvaluation(text: string, variables: readonly string[]): void {
    const [commands, globals] = [new Map(this.outside.commands), new Set(this.outside.globals)];
    for (const name of variables) for (const names of [commands, globals]) names.delete(name);
    const unit = { id: 0, file: 'evaluate', text, isAuthors: false, shared: false, evaluated: true };
    this.load(0, unit, { ...this.outside, commands, globals });
  }

  /** The file of a place, even if it is one of the library's own. */
  fileOf(code: number): string {
    return this.sources.get(Math.floor(code / LINES))?.file ?? '';
  }

  /** The code for a place in a file that did not compile. */
  codeOf({ file, line }: Place): number {
    const known = [...this.sources].find(([, source]) => source.file === file && !source.text)?.[0];
    if (!known) this.sources.set(++this.lastId, { file, text: '', isAuthors: isAuthors(file), places: [] });
    return (known ?? this.lastId) * LINES + line;
  }

  place(code: number): Place {
    const id = Math.floor(code / LINES);
    const source = this.sources.get(id);
    const line = (code - id * LINES) | 0;
    return source?.isAuthors ? (source.places[line] ??= { file: source.file, line }) : nowhere;
  }

  /** The innermost line of the author's in a stack, or else the place with this code. */
  locate(stack: string, code: number): Place {
    return this.place(this.codeIn(stack) ?? code);
  }

  problem(message: string, stack: string, code: number, unwound: readonly number[]): Failure {
    const found = this.codeIn(stack) ?? code;
    const place = this.place(found);
    const text = this.sources.get(Math.floor(found / LINES))?.text ?? '';
    const calls = [...stack.split('\n').flatMap((frame) => this.codeIn(frame) ?? []), code, ...unwound];
    const callers = calls.map((call) => this.place(call)).filter(({ file, line }) => line && file !== place.file);
    return { ...place, message: explain(message, text, place.line, this.outside), callers };
  }

  private codeIn(stack: string): number | undefined {
    for (const [, number, line] of stack.matchAll(FRAME)) {
      const id = Number(number) >> 1;
      if (this.sources.get(id)?.isAuthors) return id * LINES + (this.lineMaps.get(Number(number))?.[Number(line)] ?? 1);
    }
    return undefined;
  }

  private load(number: number, unit: Unit, outside = this.outside): Compiled {
    const compiled = compile(unit, outside, this.vm.lineEnd);
    const { code, lines } = compiled;
    const problem = this.vm.load(number, code, `${unit.file.replace(/[^\w./-]/g, '_')}?${number}`);
    if (!problem) return compiled;
    const [frame] = problem.stack.matchAll(FRAME);
    const isDeep = /stack overflow|call stack|recursion/.test(problem.message);
    throw new SourceError({
      file: unit.file,
      line: lines[Number(frame?.[2])] ?? 1,
      message: isDeep ? 'the script is nested too deeply' : problem.message,
    });
  }
}
