import type { ForOfStatement } from 'acorn';
import { PASSES } from '../runtime/conventions.ts';
import type { Context, Printer, Rules } from './printer.ts';
import { isFunction, isLoop, type Node } from './syntax.ts';

type Loop = Extract<Node, { body: Node; type: `${string}Statement` }>;

/** Writes loops, with the counts by which they are pre-empted, and `throw`, `await` and an async generator's `yield`. */
export class ControlFlow {
  /** For each loop and function, the calls directly in it. */
  private readonly weights = new Map<Node, number>();

  readonly rules: Rules = {
    ForStatement: (loop, context) => this.loop(loop, context),
    ForInStatement: (loop, context) => this.loop(loop, context),
    ForOfStatement: (loop, context) => this.forOf(loop, '', context),
    WhileStatement: (loop, context) => this.loop(loop, context),
    DoWhileStatement: (loop, context) => this.loop(loop, context),
    LabeledStatement: (statement, context) => {
      let [labels, body] = ['', statement as Node];
      for (; body.type === 'LabeledStatement'; body = body.body) labels += `${body.label.name}:`;
      return body.type === 'ForOfStatement' ? this.forOf(body, labels, context) : undefined;
    },
    ThrowStatement: (node, context) => {
      const { printer } = this;
      const [declaration] = printer.syntax.variable(node.argument)?.declarations ?? [];
      const again = declaration && printer.syntax.parent(declaration).type === 'CatchClause';
      const value = printer.bracket(node.argument, context);
      return `throw $cue.thrown(${value},${printer.place(node)},${!!again}${printer.mark(node.end)});`;
    },
    CatchClause: (clause, context) =>
      this.printer.copy(clause, context, {}, (child) => {
        const code = this.printer.print(child, context);
        return child === clause.body ? `{$cue.caught();${code.slice(1)}` : code;
      }),
    AwaitExpression: (node, context) => this.awaited(node, node.argument, context),
    ReturnStatement: (node, context) =>
      node.argument && this.inAsyncGenerator(node)
        ? `return ${this.awaited(node, node.argument, context)};`
        : undefined,
    YieldExpression: (node, context) => {
      if (!this.inAsyncGenerator(node)) return undefined;
      const { printer } = this;
      const value = node.argument ? printer.bracket(node.argument, context) : 'void 0';
      return `(yield*$cue.${node.delegate ? 'yieldAll' : 'yield'}(${value},${printer.place(node)}${printer.mark(node.end)}))`;
    },
  };

  constructor(private readonly printer: Printer) {
    const { syntax } = printer;
    for (const node of syntax.nodes) {
      if (node.type !== 'CallExpression' && node.type !== 'NewExpression') continue;
      let holder = syntax.parent(node);
      while (holder.type !== 'Program' && !isLoop(holder) && !isFunction(holder)) holder = syntax.parent(holder);
      this.weights.set(holder, (this.weights.get(holder) ?? 0) + 1);
    }
  }

  makesCalls(fn: Node): boolean {
    return this.weights.has(fn);
  }

  /**
   * Counts one pass of a loop, or one call. Code that is not pre-empted hastens the next count of code that is.
   * A counter is only refilled once the look has returned, so a script that has been ended cannot catch its way on.
   */
  count(holder: Node, { twin, paced }: Context): string {
    const weight = 1 + (this.weights.get(holder) ?? 0);
    const place = this.printer.place(holder);
    const offer = twin ? `yield $cue.pause(${place},${paced})` : '';
    const look = `if($cue.due()){${paced ? '' : '$cueN=0;'}${offer}}`;
    // The tightest loops have a counter that only ever falls by one, which takes the fewest instructions.
    if (weight === 1) return `if(--$cueU);else{$cueU=1;${look}$cueU=${PASSES}}`;
    const counter = paced ? '$cueN' : '$cueM';
    return `if((${counter}-=${weight})<0){${look}${counter}=${PASSES}}`;
  }

  private loop(loop: Loop, context: Context): string {
    const { printer } = this;
    return printer.copy(loop, context, {}, (child) =>
      child === loop.body ? this.body(loop, context) : printer.print(child, context),
    );
  }

  private body(loop: Loop, context: Context): string {
    const code = this.printer.print(loop.body, context);
    return this.alwaysWaits(loop.body) ? code : `{${this.count(loop, context)}${code}}`;
  }

  /** A loop that starts each pass by waiting for a command needs no count. */
  private alwaysWaits(body: Node): boolean {
    const first = body.type === 'BlockStatement' ? body.body[0] : body;
    if (first?.type !== 'ExpressionStatement') return false;
    const call = first.expression.type === 'AwaitExpression' ? first.expression.argument : first.expression;
    return call.type === 'CallExpression' && this.printer.calls.command(call.callee)?.kind === 'wait';
  }

  /** QuickJS cannot compile a `yield` in the head of this loop, so such a list is worked out before it. */
  private forOf(loop: ForOfStatement, labels: string, context: Context): string {
    if (loop.await) return this.forAwait(loop, labels, context);
    const { printer } = this;
    const list = printer.bracket(loop.right, context);
    const yields = /\byield\b/.test(list);
    const code = printer.copy(loop, context, {}, (child) => {
      if (child === loop.right) return yields ? ` ${printer.mark(child.end)}$cueF` : list;
      return child === loop.body ? this.body(loop, context) : printer.print(child, context);
    });
    return yields
      ? `{const $cueF=${list};${printer.mark(loop.start)}${labels}${code}}`
      : printer.mark(loop.start) + labels + code;
  }

  private forAwait(loop: ForOfStatement, labels: string, context: Context): string {
    const { printer } = this;
    const { left, right, body } = loop;
    const source = `$cue.iterate(${printer.bracket(right, context)},${printer.place(loop)})`;
    const assignment = `${printer.print(left, context)}=$cueI.value`;
    const take = /^(const|let|var)\b/.test(assignment) ? assignment : `(${assignment})`;
    const pass = `${take};${printer.mark(body.start)}${this.body(loop, context)}`;
    return `{const $cueI=${source};try{${labels}while(yield*$cueI.next()){${pass}}}finally{yield*$cueI.close()}}`;
  }

  private awaited(node: Node, argument: Node, context: Context): string {
    const { printer } = this;
    return `(yield $cue.await(${printer.bracket(argument, context)},${printer.place(node)}${printer.mark(node.end)}))`;
  }

  private inAsyncGenerator(node: Node): boolean {
    const owner = this.printer.syntax.owner(node);
    return isFunction(owner) && owner.async && owner.generator;
  }
}
