import { LINES, NOWHERE } from '../runtime/conventions.ts';
import { Calls, type Outside } from './calls.ts';
import { Forms } from './forms.ts';
import { LineMarks } from './line-map.ts';
import { Pacing } from './pacing.ts';
import { childrenOf, type Node, Syntax } from './syntax.ts';

export interface Unit {
  readonly id: number;
  readonly file: string;
  readonly text: string;
  /** It is not one of the library's own modules. */
  readonly isAuthors: boolean;
  /** It runs in a realm with other scripts. */
  readonly shared: boolean;
  /** It returns the value of its last statement, if that is an expression. */
  readonly evaluated?: boolean;
}

/** What an arrow function takes from the function around it, once it has been made a generator. */
export interface Captures {
  /** The names that stand in for `this` and the like, each with the code that gives its value. */
  readonly values: Map<string, string>;
  /** `this` does not exist until `super` has been called. */
  readonly lazyThis: boolean;
}

/** Where a node is being written. */
export interface Context {
  /** It is in the body of a generator that the driver runs. */
  readonly twin: boolean;
  /** Its loops are pre-empted even before it has waited. */
  readonly paced: boolean;
  /** The temporary variables of the nearest function that can declare them. */
  readonly temps: Set<string>;
  /** It is in one of the two copies of a recursive function. */
  readonly recursive?: boolean;
  readonly captures?: Captures;
  /** The code for `new.target`. */
  readonly newTarget?: string;
}

/** Writes one kind of node, or returns nothing to have it copied. */
export type Rules = {
  readonly [Type in Node['type']]?: (node: Extract<Node, { type: Type }>, context: Context) => string | undefined;
};

const ENDS_IN_SEMICOLON =
  /^(Expression|Return|Throw|Break|Continue|Debugger|DoWhile)Statement$|^VariableDeclaration$|^PropertyDefinition$/;

/** A string literal that stays on one line. */
export function literal(value: unknown): string {
  return JSON.stringify(value).replace(/[\u2028\u2029]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16)}`);
}

/** Writes a script out again. It copies the text, except where a rule rewrites a node. */
export class Printer {
  readonly syntax: Syntax;
  readonly calls: Calls;
  readonly forms: Forms;
  readonly pacing: Pacing;
  readonly marks: LineMarks;
  rules: Rules = {};
  /** Puts code before a statement. */
  introduce: (node: Node, code: string, context: Context) => string = (_, code) => code;
  private lastTemp = 0;

  constructor(
    readonly unit: Unit,
    readonly outside: Outside,
  ) {
    this.syntax = new Syntax(unit.file, unit.text);
    this.calls = new Calls(this.syntax, outside);
    this.forms = new Forms(this.syntax, this.calls);
    this.pacing = new Pacing(this.syntax, this.calls);
    this.marks = new LineMarks(unit.text);
  }

  print(node: Node, context: Context): string {
    const code = this.rules[node.type]?.(node as never, context) ?? this.copy(node, context);
    // What is written next may start with a bracket, which would join it to this line.
    const isOpen = ENDS_IN_SEMICOLON.test(node.type) && this.syntax.insertedSemicolons.has(node.end);
    return this.introduce(node, isOpen && this.endsStatement(node) ? `${code};` : code, context);
  }

  /** Copies a node's text from `start` to `end`, with its children written by `write`. */
  copy(
    node: Node,
    context: Context,
    { start = node.start, end = node.end } = {},
    write = (child: Node): string => this.print(child, context),
  ): string {
    const { text } = this.syntax;
    let [code, at] = ['', start];
    for (const child of childrenOf(node)) {
      if (child.start < at || child.end > end) continue;
      code += text.slice(at, child.start) + write(child);
      at = child.end;
    }
    return code + text.slice(at, end);
  }

  /** A node in brackets, on its own line. */
  bracket(node: Node, context: Context): string {
    return `(${this.mark(node.start)}${this.print(node, context)})`;
  }

  mark(position: number): string {
    return this.marks.mark(this.syntax.line(position));
  }

  /** The code of a node's file and line. */
  source(node: Node): number {
    return this.unit.id * LINES + this.syntax.line(node.start);
  }

  /** The place that a node's commands and faults are reported at. */
  place(node: Node): number {
    return this.unit.isAuthors ? this.source(node) : NOWHERE;
  }

  /** A variable that nothing else uses. In a twin, `shared` names one that is only needed until the next call. */
  temp(context: Context, shared?: string): string {
    const name = shared && context.twin ? shared : `$cue_${++this.lastTemp}`;
    context.temps.add(name);
    return name;
  }

  private endsStatement(node: Node): boolean {
    const parent = this.syntax.parent(node);
    return !parent.type.startsWith('For') || ('body' in parent && parent.body === node);
  }
}
