import type { CallExpression } from 'acorn';
import { builtIn, type CommandName } from '../../../../shared/commands.ts';
import { Slot } from '../js-protocol.ts';
import type { Calls } from './calls.ts';
import type { Edits } from './edits.ts';
import type { Lines } from './lines.ts';
import { type FunctionNode, isFunction, isLoop, type Node, type Syntax } from './syntax.ts';
import type { Waiting } from './waiting.ts';

/** Steps between two looks at the host. */
export const CHUNK = 1000;

/** What a caller tells the function it calls; runtime/tasks.js reads the same numbers. */
const Permit = { detached: 1, rejoins: 2, awaits: 3 } as const;

/** Writes in the waits, the points at which a script can be pre-empted, and the places of its commands. */
export class Instrument {
  /** For each loop and function, the calls directly in it. */
  private readonly weights = new Map<Node, number>();
  /** What to blank out once all wrapping is done. */
  private readonly blanks: { start: number; end: number }[] = [];

  constructor(
    private readonly syntax: Syntax,
    private readonly calls: Calls,
    private readonly waiting: Waiting,
    private readonly edits: Edits,
    private readonly placeOf: (node: Node) => number,
    private readonly lines: Lines | undefined,
    /** The top level is a generator. */
    private readonly yields: boolean,
  ) {
    for (const node of syntax.nodes) {
      if (node.type !== 'CallExpression' && node.type !== 'NewExpression') continue;
      let holder = syntax.parent(node);
      while (holder.type !== 'Program' && !isLoop(holder) && !isFunction(holder)) holder = syntax.parent(holder);
      this.weights.set(holder, (this.weights.get(holder) ?? 0) + 1);
    }
  }

  /** Nodes must come parents first. */
  visit(node: Node): void {
    const { edits } = this;
    if (isLoop(node) && this.alwaysWaits(node.body)) return;
    if (isLoop(node)) edits.wrap(node.body, `{${this.check(node, node.body)}`, '}');
    else if (isFunction(node)) this.visitFunction(node);
    else if (node.type === 'CallExpression') this.visitCall(node);
    else if (node.type === 'ThrowStatement') edits.wrap(node.argument, ' $cue.thrown((', `),${this.placeOf(node)})`);
    else if (node.type === 'AwaitExpression' && !this.callsCommand(node.argument)) this.gate(node);
    else if (node.type === 'CatchClause' && this.waiting.canWaitAt(node)) {
      edits.wrap(node.body, `{if($cue.held())${this.waitWord(node)} $cue.rejoin();`, '}');
    }
  }

  finish(): void {
    for (const span of this.blanks) this.edits.replace(span, '');
  }

  private waitWord(node: Node): 'yield' | 'await' {
    return this.yields && this.syntax.owner(node).type === 'Program' ? 'yield' : 'await';
  }

  /** Holds back the code after an expression while another part of the script is pre-empted. */
  private gate(node: Node): void {
    this.edits.wrap(node, '($cue.held(', `)?(${this.waitWord(node)} $cue.rejoin())[0]:$cue.value)`);
  }

  /** A loop that starts each pass by waiting for a command needs no check. */
  private alwaysWaits(body: Node): boolean {
    const first = body.type === 'BlockStatement' ? body.body[0] : body;
    if (first?.type !== 'ExpressionStatement') return false;
    const call = first.expression.type === 'AwaitExpression' ? first.expression.argument : first.expression;
    return call.type === 'CallExpression' && this.calls.command(call.callee)?.kind === 'wait';
  }

  private callsCommand(node: Node): boolean {
    return node.type === 'CallExpression' && !!this.calls.command(node.callee)?.waits;
  }

  /** Counts one pass. Code that cannot wait only counts, and hastens the next check that can. */
  private check(holder: Node, body: Node): string {
    const weight = 1 + (this.weights.get(holder) ?? 0);
    const canWait = this.waiting.canWaitAt(body);
    const look = canWait ? `if($cue.due())${this.waitWord(body)} $cue.pause()` : 'if($cue.count())$cueN=0';
    // The tightest loops have a counter that only ever falls by one, which takes the fewest instructions.
    if (weight === 1) return `if(--$cueU);else{$cueU=${CHUNK};${look}}`;
    const counter = canWait ? '$cueN' : '$cueM';
    return `if((${counter}-=${weight})<0){${counter}=${CHUNK};${look}}`;
  }

  /** A function that can wait becomes a plain one around an async arrow, so the runtime sees it start. */
  private visitFunction(fn: FunctionNode): void {
    const { body } = fn;
    const isBlock = body.type === 'BlockStatement';
    if (fn.generator || !(fn.async || this.waiting.has(fn))) {
      if (isBlock && fn.id && this.weights.has(fn)) this.edits.wrapInside(body, this.check(fn, body), '');
      return;
    }
    if (fn.async) {
      const holder = this.syntax.parent(fn);
      const isMethod =
        (holder.type === 'MethodDefinition' || (holder.type === 'Property' && holder.method)) && holder.value === fn;
      const start = this.syntax.asyncKeywords.find((at) => at >= (isMethod ? holder : fn).start)!;
      this.blanks.push({ start, end: start + 'async'.length });
    }
    // A `var` that repeats a parameter is the same variable, so the arrow starts with its value.
    const repeated = this.syntax.variables.filter(
      ({ declarations: [first, ...rest] }) =>
        rest.length && first.start < body.start && first !== fn.id && this.syntax.owner(first) === fn,
    );
    const names = repeated.map(({ name }) => name).join();
    const open = `$cue.${fn.async ? 'run' : 'imply'}(async(${names})=>{${this.lines?.frame(fn) ?? ''}${this.check(fn, body)}`;
    const close = `}${names && `,${names}`})`;
    if (!isBlock) return this.edits.wrap(body, `${open}return(`, `)${close}`);
    this.edits.wrapInside(body, `return ${open}`, `;${close}`);
  }

  private visitCall(call: CallExpression): void {
    const { calls, waiting, edits } = this;
    const command = calls.command(call.callee);
    const mayWait = waiting.has(call) || calls.waitsOutside(call) !== 'never';
    const isAsync = calls.callsAsync(call);
    if (!(mayWait || isAsync || (command && command.kind !== 'read'))) return;
    const extent = calls.extent(call);
    const use = calls.explicitUse(call);
    const canWait = !!extent && waiting.canWaitAt(call);
    const target = calls.calledFunction(call);
    const surely = command?.waits || (target && waiting.has(target));

    if (!command && (use || canWait || !mayWait)) {
      const awaits = use === 'awaited' || (!use && surely);
      this.permit(call, awaits ? Permit.awaits : canWait ? Permit.rejoins : Permit.detached);
    }
    if (!extent) return;
    if (use || !mayWait) {
      if (!command && canWait && use !== 'awaited') this.gate(extent);
    } else if (surely) {
      if (this.orders(call)) return;
      if (!command) this.gate(extent);
      edits.wrap(extent, `(${this.waitWord(call)} `, ')');
    } else if (canWait) {
      edits.wrap(extent, '($cue.waits(', `)?(${this.waitWord(call)} $cue.boxed())[0]:$cue.value)`);
    } else {
      edits.wrap(extent, '($cue.plain(', '))');
    }
    if (!target && !isAsync) edits.wrap(extent, `($cue.place=${this.placeOf(call)},`, ')');
  }

  /** Writes a built-in command that a generator waits for as a call that makes no promise. Returns whether it is one. */
  private orders(call: CallExpression): boolean {
    const { callee, optional, arguments: args } = call;
    const command = this.calls.command(callee);
    if (command?.kind !== 'wait' || !this.calls.isBuiltIn(command) || optional) return false;
    if (this.waitWord(call) !== 'yield' || args.some(({ type }) => type === 'SpreadElement')) return false;
    const { text } = this.syntax;
    if (text[callee.end] !== '(' || callee.start !== call.start) return false;
    const code = this.placeOf(call) * Slot.codes + builtIn[command.name as CommandName].index;
    this.edits.wrap(call, `(yield ${args.length === 1 ? '$cueO' : '$cue.order'}(${code},`, ')');
    this.blanks.push({ start: callee.start, end: callee.end + 1 });
    return true;
  }

  /** The permit is given as the last argument is evaluated, so that no other call can take it first. */
  private permit(call: CallExpression, permit: number): void {
    const last = call.arguments.at(-1);
    if (last && last.type !== 'SpreadElement') this.edits.wrap(last, `$cue.pass((`, `),${permit})`);
    else if (last) this.edits.wrap(last.argument, '$cue.pass([...(', `)],${permit})`);
    else this.edits.insert(call.end - 1, `...$cue.pass([],${permit})`);
  }
}
