import type { AssignmentExpression, ChainExpression, MemberExpression } from 'acorn';
import { DIRECT_KEYS } from '../runtime/conventions.ts';
import { type Call, calleeOf, isCall } from './calls.ts';
import type { DebugPoints } from './debug-points.ts';
import { fixedKind } from './forms.ts';
import { type Context, literal, type Printer, type Rules } from './printer.ts';
import { isFunction, keyOf, type Node } from './syntax.ts';

/**
 * Writes calls. Every function has a method `$cueCall`, which for most is just `call`. That of a twin or a command
 * leaves a request with the driver and returns `$cueS`, and then the caller yields its place, to get the result.
 */
export class CallSites {
  readonly rules: Rules = {
    CallExpression: (call, context) => this.placed(call, call.callee, this.write(call, context)),
    TaggedTemplateExpression: (call, context) => this.write(call, context),
    ChainExpression: (chain, context) => this.placed(chain, chain.expression, this.chain(chain, context)),
    AssignmentExpression: (node, context) => this.placed(node, node.left, this.assignment(node, context)),
    UpdateExpression: (node, context) => this.placed(node, node.argument, this.printer.copy(node, context)),
    UnaryExpression: (node, context) => {
      const { operator, argument } = node;
      if (operator !== 'delete') return undefined;
      const isChain = argument.type === 'ChainExpression';
      const code = isChain ? this.chain(argument, context, 'delete ') : this.printer.copy(node, context);
      return this.placed(node, argument, code);
    },
  };

  constructor(
    private readonly printer: Printer,
    private readonly debug: DebugPoints,
  ) {}

  private write(call: Call, context: Context): string {
    return this.call(call, context, []);
  }

  /** An object may be given its own `push` or the like, although the prototype's is frozen. */
  private assignment(node: AssignmentExpression, context: Context): string {
    const { printer } = this;
    const { left, right } = node;
    const mayOverride = (member: MemberExpression): boolean =>
      keyOf(member) === undefined
        ? member.computed && (isFunction(right) || keyOf(member.property) === 'iterator')
        : DIRECT_KEYS.includes(keyOf(member)!);
    if (node.operator !== '=' || left.type !== 'MemberExpression' || left.object.type === 'Super' || !mayOverride(left))
      return printer.copy(node, context);
    const temp = printer.temp(context);
    const key = left.computed ? printer.bracket(left.property, context) : literal(keyOf(left));
    const target = `$cue.overriding(${printer.bracket(left.object, context)},${temp}=${key})[${temp}]`;
    return `(${target}=${printer.bracket(right, context)}${printer.mark(node.end)})`;
  }

  /** A write to a field or to props is a command, and has no call to take its place from. */
  private placed(node: Node, target: Node, code: string): string {
    // `on` never waits, so it yields no place, and the warning of a misspelt event needs one.
    if (isCall(node) && this.printer.calls.command(target)?.name === 'on')
      return `($cue.at(${this.printer.place(node)}),${code})`;
    for (let link = target; link.type === 'MemberExpression'; link = link.object) {
      const isField = !isCall(node) && this.printer.syntax.global(link.object) === 'self';
      if (isField || keyOf(link) === 'props') return `($cue.at(${this.printer.place(node)}),${code})`;
    }
    return code;
  }

  /** An optional chain becomes its tests for nothing, and then the rest, so that a call in it can wait. */
  private chain(chain: ChainExpression, context: Context, operator = ''): string {
    const tests: string[] = [];
    const rest = this.link(chain.expression, context, tests);
    return `(${tests.join('||')}?${operator ? 'true' : 'void 0'}:${operator}${rest}${this.printer.mark(chain.end)})`;
  }

  private link(node: Node, context: Context, tests: string[]): string {
    if (node.type === 'MemberExpression') return this.object(node, context, tests) + this.access(node, context);
    if (node.type === 'CallExpression') return this.call(node, context, tests);
    return node.type === 'Super' ? this.printer.print(node, context) : this.printer.bracket(node, context);
  }

  private object({ object, optional }: MemberExpression, context: Context, tests: string[]): string {
    const code = this.link(object, context, tests);
    return optional ? this.test(code, context, tests) : code;
  }

  private test(code: string, context: Context, tests: string[]): string {
    const value = this.printer.temp(context, '$cueR');
    tests.push(`(${value}=${code})==null`);
    return value;
  }

  private access({ computed, property }: MemberExpression, context: Context): string {
    const { printer } = this;
    if (computed) return `[${printer.bracket(property, context)}]`;
    return `${printer.mark(property.start)}.${printer.copy(property, context)}`;
  }

  /** The code for the function that is called, and then for its `this`. */
  private callee(callee: Node, context: Context, tests: string[]): [string, string] {
    const { printer } = this;
    if (callee.type === 'ChainExpression') {
      const own: string[] = [];
      const [fn, receiver] = this.callee(callee.expression, context, own);
      return [`(${own.join('||')}?void 0:${fn})`, receiver];
    }
    if (callee.type !== 'MemberExpression') return [this.link(callee, context, tests), 'void 0'];
    const object = this.object(callee, context, tests);
    const access = this.access(callee, context);
    if (/^(Super|ThisExpression)$/.test(callee.object.type))
      return [object + access, printer.rules.ThisExpression!(callee.object as never, context) ?? 'this'];
    const receiver = printer.temp(context, callee.computed ? undefined : '$cueO');
    return [`(${receiver}=${object})${access}`, receiver];
  }

  private arguments(call: Call, context: Context): string[] {
    const { printer } = this;
    if (call.type !== 'CallExpression')
      return [`${printer.mark(call.quasi.start)}...$cue.list${printer.print(call.quasi, context)}`];
    return call.arguments.map((arg) =>
      arg.type === 'SpreadElement' ? `...${printer.bracket(arg.argument, context)}` : printer.bracket(arg, context),
    );
  }

  private call(call: Call, context: Context, tests: string[]): string {
    const { printer } = this;
    const { calls, forms } = printer;
    const callee = calleeOf(call);
    const target = calls.target(call);
    const form = target && forms.of(target);
    const end = printer.mark(call.end);
    if (form === 'recursive' && context.recursive) {
      const args = this.arguments(call, context);
      if (!context.twin) return `$cueP${target!.start}(${['$cueD+1', ...args].join()}${end})`;
      return `(yield $cue.enter($cueT${target!.start}(${args.join()}${end}),${printer.place(call)}))`;
    }
    const isDetached = calls.isDetached(call);
    const isPlain = calls.isInert(call) || (form && form !== 'twin') || !(context.twin || isDetached);
    const optional = call.type === 'CallExpression' && call.optional;
    const viaSuper = callee.type === 'MemberExpression' && callee.object.type === 'Super';
    if (isPlain && !optional && !viaSuper && callee.type !== 'ChainExpression') {
      const code = `${this.link(callee, context, tests)}(${this.arguments(call, context).join()}${end})`;
      return this.promised(call, this.fromPlain(call, code));
    }
    let [fn, receiver] = this.callee(callee, context, tests);
    const name = callee.type === 'Identifier' ? callee.name : keyOf(callee);
    if (optional) fn = this.test(fn, context, tests);
    else if (!target && !calls.waitingBuiltIn(callee)) fn = `(${fn}??$cue.missing(${name ? literal(name) : ''}))`;
    const args = `(${[receiver, ...this.arguments(call, context)].join()}${end})`;
    if (isPlain) return `${fn}.call${args}`;
    return this.promised(call, this.request(call, `${fn}.$cueCall${args}`, isDetached, context));
  }

  private request(call: Call, code: string, isDetached: boolean, context: Context): string {
    const { printer } = this;
    if (!context.twin) return `($cue.detached(${code},${printer.place(call)}))`;
    const place = this.debug.place(call, context);
    const request = `(yield ${isDetached ? `$cue.detach(${place})` : place})`;
    const isUnused = printer.syntax.parent(call).type === 'ExpressionStatement' && !printer.unit.evaluated;
    if (isUnused) return `(${code}===$cueS&&${request})`;
    const result = printer.temp(context, '$cueR');
    return `((${result}=${code})===$cueS?${request}:${result})`;
  }

  /** `.then` can follow any call, whether or not it came to wait. */
  private promised(call: Call, code: string): string {
    const { calls, syntax } = this.printer;
    const chainer = calls.chainerOf(call);
    if (!chainer) return code;
    const member = syntax.parent(call) as MemberExpression;
    const use = syntax.parent(member);
    const isCalled = use.type === 'CallExpression' && use.callee === member && !use.optional && !member.optional;
    return isCalled ? `($cue.promised(${code},"${chainer}"))` : code;
  }

  /** A command that is called where nothing can wait. */
  private fromPlain(call: Call, code: string): string {
    const { printer } = this;
    const { calls, syntax } = printer;
    const callee = calleeOf(call);
    const waiting = calls.waitingBuiltIn(callee);
    if (waiting)
      throw syntax.error(call.start, `${waiting.name} waits, and JavaScript cannot wait ${this.refusal(call)}.`);
    const isCommand = calls.command(callee) ?? calls.outside.commands.get(keyOf(callee) ?? '');
    return isCommand || keyOf(callee) === 'log' ? `($cue.at(${printer.place(call)}),${code})` : code;
  }

  private refusal(call: Call): string {
    const { syntax } = this.printer;
    const owner = syntax.owner(call);
    if (!isFunction(owner)) return 'in a class field or static block. Move it to a method';
    if (!syntax.inBody(call, owner)) return 'in a default parameter. Move it into the body of the function';
    const kind = fixedKind(syntax, owner);
    if (kind === 'generator') return 'in a generator. Make it an async generator, and read it with for await...of';
    return `in a ${kind}. Move it to a method`;
  }
}
