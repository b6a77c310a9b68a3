import { type AnyNode, type Function as AcornFunction, type Identifier, parse, type Program } from 'acorn';
import { analyze } from 'eslint-scope';
import { SourceError } from '../../../../shared/values/mistake.ts';

export type Node = AnyNode;
export type FunctionNode = Extract<Node, AcornFunction>;

/** A declared name, or a free one. */
export interface Variable {
  readonly name: string;
  readonly kind: 'free' | 'import' | 'declared';
  readonly reads: Set<Identifier>;
  /** The identifiers that assign it, initializers included. */
  readonly writes: Identifier[];
  readonly declarations: Identifier[];
  /** Declared with `var` or `function` outside any function. */
  readonly hoistedAtTop: boolean;
  readonly atTop: boolean;
  /** The node that it is visible in. */
  readonly block?: Node;
}

export function isFunction(node: Node): node is FunctionNode {
  return (
    node.type === 'FunctionDeclaration' || node.type === 'FunctionExpression' || node.type === 'ArrowFunctionExpression'
  );
}

export function isLoop(
  node: Node,
): node is Extract<Node, { type: `${'For' | 'ForIn' | 'ForOf' | 'While' | 'DoWhile'}Statement` }> {
  return /^(For|ForIn|ForOf|While|DoWhile)Statement$/.test(node.type);
}

/** The name of a member or property, where the text gives it. */
export function keyOf(node: Node): string | undefined {
  const key = node.type === 'MemberExpression' ? node.property : 'key' in node ? node.key : undefined;
  if (key?.type === 'Literal') return String(key.value);
  return key?.type === 'Identifier' && !(node as { computed?: boolean }).computed ? key.name : undefined;
}

/** A node's children, in the order of the text. */
export function childrenOf(node: Node): Node[] {
  const children = Object.values(node)
    .flat()
    .filter((child: Node | null) => typeof child?.type === 'string') as Node[];
  return [...new Set(children)].sort((a, b) => a.start - b.start);
}

/** A parsed script, with each node's parent and each identifier's variable. */
export class Syntax {
  readonly program: Program;
  /** Every node, parents before children, in the order of the text. */
  readonly nodes: Node[] = [];
  readonly insertedSemicolons = new Set<number>();
  readonly variables: Variable[] = [];
  private readonly parents = new Map<Node, Node>();
  private readonly bindings = new Map<Node, Variable>();
  private readonly lineStarts = [0];

  constructor(
    readonly file: string,
    readonly text: string,
  ) {
    // As in an editor, and in QuickJS, only \n ends a line.
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) this.lineStarts.push(at + 1);
    try {
      this.program = parse(text, {
        ecmaVersion: 2025,
        sourceType: 'module',
        allowReturnOutsideFunction: true,
        ranges: true,
        onInsertedSemicolon: (end) => this.insertedSemicolons.add(end),
      });
      this.link(this.program);
      this.bind();
    } catch (error) {
      if (error instanceof SourceError) throw error;
      const { pos = 0, message } = error as { pos?: number; message: string };
      throw this.error(
        pos,
        error instanceof RangeError ? 'the script is nested too deeply' : this.explain(message, pos),
      );
    }
  }

  parent(node: Node): Node {
    return this.parents.get(node)!;
  }

  variable(node: Node): Variable | undefined {
    return this.bindings.get(node);
  }

  /** The name of a free identifier that the script never assigns. */
  global(node: Node): string | undefined {
    const variable = this.variable(node);
    return variable?.kind === 'free' && !variable.writes.length ? variable.name : undefined;
  }

  /** What runs a node: a function, a class field or static block, or the program. */
  owner(node: Node): Node {
    for (let child = node, parent = this.parent(node); ; child = parent, parent = this.parent(parent)) {
      if (parent.type === 'Program' || parent.type === 'StaticBlock' || isFunction(parent)) return parent;
      if (parent.type === 'PropertyDefinition' && parent.value === child) return parent;
    }
  }

  /** Whether a node is in the body of a function or of the script, and not in a parameter, field or static block. */
  inBody(node: Node, owner: Node = this.owner(node)): boolean {
    return owner.type === 'Program' || (isFunction(owner) && node.start >= owner.body.start);
  }

  line(position: number): number {
    let [low, high] = [0, this.lineStarts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (this.lineStarts[middle] <= position) low = middle;
      else high = middle;
    }
    return low + 1;
  }

  error(position: number, message: string): SourceError {
    return new SourceError({ file: this.file, line: this.line(position), message });
  }

  private explain(message: string, position: number): string {
    const plain = message.replace(/ \(\d+:\d+\)$/, '');
    if (plain !== 'Unexpected token') return plain;
    const token = /^(\w+|\S)/u.exec(this.text.slice(position, position + 40))?.[0];
    return token ? `Unexpected "${token}"` : 'Unexpected end of the script: a bracket may be left open';
  }

  private link(node: Node): void {
    this.nodes.push(node);
    if (node.type === 'Identifier' && node.name.startsWith('$cue')) {
      throw this.error(node.start, 'names that start with $cue are reserved');
    }
    for (const child of childrenOf(node)) {
      this.parents.set(child, node);
      this.link(child);
    }
  }

  private bind(): void {
    const scopes = analyze(this.program as never, {
      ecmaVersion: 2022,
      sourceType: 'module',
      ignoreEval: true,
      fallback: 'iteration',
    });
    const known = new Map<unknown, Variable>();
    const add = (key: unknown, variable: Omit<Variable, 'reads' | 'writes'>): Variable => {
      const made = { ...variable, reads: new Set<Identifier>(), writes: [] };
      known.set(key, made);
      this.variables.push(made);
      for (const declaration of made.declarations) this.bindings.set(declaration, made);
      return made;
    };
    for (const scope of scopes.scopes) {
      for (const variable of scope.variables) {
        const [first] = variable.defs;
        const hoisted = first?.type === 'FunctionName' || (first?.type === 'Variable' && first.parent.kind === 'var');
        add(variable, {
          name: variable.name,
          kind: first?.type === 'ImportBinding' ? 'import' : 'declared',
          declarations: variable.identifiers as Identifier[],
          hoistedAtTop: hoisted && scope.type === 'module',
          atTop: scope.type === 'module',
          block: scope.block as Node,
        });
      }
    }
    for (const reference of scopes.scopes.flatMap((scope) => scope.references)) {
      const identifier = reference.identifier as Identifier;
      const { name } = identifier;
      const variable =
        known.get(reference.resolved ?? name) ??
        add(name, { name, kind: 'free', declarations: [], hoistedAtTop: false, atTop: false });
      this.bindings.set(identifier, variable);
      if (reference.isRead()) variable.reads.add(identifier);
      if (reference.isWrite()) variable.writes.push(identifier);
    }
  }
}
