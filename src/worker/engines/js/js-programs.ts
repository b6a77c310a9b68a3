import { handleFields } from '../../../shared/actor-fields.ts';
import { Mistake, nowhere, type Place, type Problem, SourceError } from '../../../shared/values/mistake.ts';
import { suggest } from '../../../shared/values/suggest.ts';
import type { Program } from '../engine.ts';
import type { Outside } from './compile/calls.ts';
import { compile, LINES } from './compile/compile.ts';
import type { Pointer, QuickJs } from './quickjs.ts';

export interface JsProgram extends Program {
  readonly file: string;
  readonly text: string;
  /** It is not one of the library's own modules. */
  readonly isAuthors: boolean;
  /** The compiled function, for a realm of its own or a shared one. */
  entry(shared: boolean): Pointer;
}

const isAuthors = (file: string): boolean => !!file && !file.startsWith('stagecue/');

/** The compiled scripts and modules, and the way back from their errors to the author's lines. */
export class JsPrograms {
  private readonly byId = new Map<number, JsProgram>();
  private lastId = 0;

  constructor(
    private readonly vm: QuickJs,
    private readonly outside: Outside,
  ) {}

  compile(file: string, text: string): JsProgram {
    const { vm } = this;
    const id = ++this.lastId;
    const build = (shared: boolean): Pointer => {
      const result = vm.evaluate(compile({ id, file, text, shared }, this.outside), file);
      if (typeof result === 'number') return result;
      throw new SourceError({
        file,
        line: Number(/:(\d+)(:\d+)?\)?$/m.exec(result.stack)?.[1] ?? 1),
        message: result.message,
      });
    };
    const entries = [build(false), 0];
    const program: JsProgram = {
      file,
      text,
      isAuthors: isAuthors(file),
      entry: (shared) => (shared ? (entries[1] ||= build(true)) : entries[0]),
      release: () => {
        this.byId.delete(id);
        for (const entry of entries) vm.free(entry);
      },
    };
    this.byId.set(id, program);
    return program;
  }

  /** Compiles a text of the host's to a function that returns its last expression. The caller frees it. */
  evaluation(text: string): Pointer {
    const result = this.vm.evaluate(
      compile({ id: 0, file: 'evaluate', text, shared: false, evaluated: true }, this.outside),
      'evaluate',
    );
    if (typeof result === 'number') return result;
    throw new Mistake(result.message);
  }

  /** The file of a place, even if it is one of the library's own. */
  fileOf(code: number): string {
    return this.byId.get(Math.floor(code / LINES))?.file ?? '';
  }

  /** The code for a place in a file that did not compile. */
  codeOf({ file, line }: Place): number {
    const known = [...this.byId].find(([, program]) => program.file === file)?.[0];
    if (known === undefined)
      this.byId.set(++this.lastId, { file, text: '', isAuthors: isAuthors(file), entry: () => 0, release() {} });
    return (known ?? this.lastId) * LINES + line;
  }

  place(code: number): Place {
    const id = Math.floor(code / LINES);
    const program = this.byId.get(id);
    return program?.isAuthors ? { file: program.file, line: code - id * LINES } : nowhere;
  }

  /** The innermost line of the author's in a stack, or else the place with this code. */
  locate(stack: string, code: number): Place {
    const files = [...new Set([...this.byId.values()].map(({ file }) => file))].filter(isAuthors);
    for (const frame of stack.split('\n')) {
      const [, head, line] = /^(.*):(\d+):\d+\)?$/.exec(frame) ?? [];
      const file = head && files.find((name) => head.endsWith(`(${name}`) || head.trim() === `at ${name}`);
      if (file) return { file, line: Number(line) };
    }
    return this.place(code);
  }

  problem(message: string, stack: string, code: number): Problem {
    const place = this.locate(stack, code);
    const text = [...this.byId.values()].findLast(({ file }) => file === place.file)?.text ?? '';
    const commands = [...this.outside.commands.keys()];
    const unknown = /^ReferenceError: '?([\w$]+)'? is not defined$/.exec(message)?.[1];
    if (unknown) {
      const declared = [...text.matchAll(/\b(?:function|class|let|const|var)\s+([\w$]+)/g)].map((match) => match[1]);
      return {
        ...place,
        message: `${unknown} is not defined${suggest(unknown, [...commands, ...declared, ...this.outside.globals])}`,
      };
    }
    if (message === 'TypeError: not a function') {
      // QuickJS does not say which name it was, so the line's method calls are tried.
      const known = [
        ...commands,
        ...handleFields,
        ...[Math, Array.prototype, String.prototype].flatMap(Object.getOwnPropertyNames),
        'log',
      ];
      for (const [, name] of (text.split('\n')[place.line - 1] ?? '').matchAll(/\.([\w$]+)\s*\(/g)) {
        const hint = known.includes(name) ? '' : suggest(name, known);
        if (hint) return { ...place, message: `TypeError: ${name} is not a function${hint}` };
      }
    }
    return { ...place, message };
  }
}
