import type { MethodDefinition, Property } from 'acorn';
import { Style } from '../runtime/conventions.ts';
import { file } from './calls.ts';
import type { ControlFlow } from './control-flow.ts';
import type { DebugPoints } from './debug-points.ts';
import { type Context, literal, type Printer, type Rules } from './printer.ts';
import { type FunctionNode, isFunction, keyOf, type Node } from './syntax.ts';

/** Writes functions in their forms. A twin is a generator, for which `$cue.twin` makes the function that scripts see. */
export class Functions {
  /** The recursive functions that each statement declares. */
  private readonly recursive = new Map<Node | undefined, FunctionNode[]>();
  /** The functions that read `new.target`. */
  private readonly targetReaders = new Set<Node>();

  readonly rules: Rules = {
    FunctionDeclaration: (fn, context) => this.function(fn, context),
    FunctionExpression: (fn, context) => this.function(fn, context),
    ArrowFunctionExpression: (fn, context) => this.function(fn, context),
    BlockStatement: (block, context) => `{${this.hoist(block.body)}${this.inside(block, context)}}`,
    SwitchStatement: (node, context) => {
      // A test is the only code that is sure to run inside the braces, and no value is equal to this one.
      const hoisted = this.hoist(node.cases.flatMap(({ consequent }) => consequent)).replaceAll(';', ',');
      const write = (child: Node): string =>
        (hoisted && child === node.cases[0] ? `case(${hoisted}$cueS):` : '') + this.printer.print(child, context);
      return this.printer.copy(node, context, {}, write);
    },
    StaticBlock: (block, { temps }) => {
      const context = { twin: false, paced: false, temps };
      const body = block.body.map((node) => this.printer.mark(node.start) + this.printer.print(node, context));
      return `static{${this.hoist(block.body)}${body.join('')}${this.printer.mark(block.end)}}`;
    },
    PropertyDefinition: (field, context) =>
      this.printer.copy(field, context, {}, (child) =>
        this.printer.print(child, child === field.key ? context : { twin: false, paced: false, temps: context.temps }),
      ),
    ClassBody: (body, context) => {
      const lists: string[][] = [[], []];
      const members = this.members(body, context, (method) => lists[Number((method as MethodDefinition).static)]);
      const links = lists.map((list, i) =>
        list.length ? `$cue.methods(this${i ? '' : '.prototype'},${list.join()});` : '',
      );
      return `{${links.join('') && `static{${links.join('')}}`}${members}}`;
    },
    ObjectExpression: (object, context) => {
      const list: string[] = [];
      const code = `{${this.members(object, context, () => list)}}`;
      return list.length ? `($cue.methods(${code},${list.join()}))` : code;
    },
  };

  constructor(
    private readonly printer: Printer,
    private readonly flow: ControlFlow,
    private readonly debug: DebugPoints,
  ) {
    const { syntax, forms } = printer;
    for (const node of syntax.nodes) {
      if (isFunction(node) && forms.of(node) === 'recursive') file(this.recursive, forms.statementOf(node), node);
      if (node.type === 'MetaProperty' && node.meta.name === 'new') this.targetReaders.add(this.thisOwner(node));
    }
  }

  /** The code that makes the twins which these statements declare, before any of them runs. */
  hoist(statements: readonly Node[]): string {
    const declared = statements.map((node) => ('declaration' in node && node.declaration) || node);
    const named = declared.filter((node): node is FunctionNode => node.type === 'FunctionDeclaration' && !!node.id);
    return [...new Map(named.map((fn) => [fn.id!.name, fn]))]
      .filter(([, fn]) => this.printer.forms.of(fn) === 'twin')
      .map(([name, fn]) => `${name}=$cue.twin($cueT${fn.start},${this.style(fn)},"${name}");`)
      .join('');
  }

  /** Puts the two copies of each recursive function that a statement declares before it. */
  introduce(statement: Node, code: string): string {
    const { printer } = this;
    const copies = this.recursive.get(statement)?.map((fn) => {
      const names = this.namesOf(fn).join();
      const body = (twin: boolean): string =>
        this.body(fn, { twin, paced: false, recursive: true, temps: new Set() }, true);
      const deep = `if($cueD>$cueH)return $cue.finish($cueT${fn.start}(${names}));`;
      return `function $cueP${fn.start}($cueD,${names}){${deep}${body(false)}}function*$cueT${fn.start}(${names}){${body(true)}}`;
    });
    return copies ? copies.join('') + printer.mark(statement.start) + code : code;
  }

  private function(fn: FunctionNode, outer: Context): string {
    const { printer } = this;
    const form = printer.forms.of(fn);
    const isArrow = fn.type === 'ArrowFunctionExpression';
    if (form === 'twin') return isArrow ? this.arrow(fn, outer) : this.twinFunction(fn, outer);
    if (form === 'recursive') {
      const names = this.namesOf(fn);
      const head = isArrow ? `(${names.join()})=>` : `function ${fn.id?.name ?? ''}(${names.join()})`;
      return `${head}{return $cueP${fn.start}(${['0', ...names].join()})${printer.mark(fn.end)}}`;
    }
    const { captures, newTarget } = isArrow ? outer : ({} as Context);
    const context = { twin: false, paced: false, temps: outer.temps, captures, newTarget };
    return printer.copy(fn, context, {}, (child) =>
      child === fn.body && !fn.expression
        ? `{${this.body(fn, { ...context, temps: new Set() }, true)}}`
        : printer.print(child, context),
    );
  }

  private twinFunction(fn: FunctionNode, outer: Context): string {
    const code = this.twin(fn, { temps: outer.temps });
    const name = fn.id?.name;
    if (fn.type === 'FunctionDeclaration' && name) return `function ${name}(){}function*$cueT${fn.start}${code}`;
    const made = `($cue.twin(function*${code},${this.style(fn)},${literal(name ?? this.inferName(fn))}))`;
    return name ? `((()=>{const ${name}=${made};return ${name}})())` : made;
  }

  /** A generator has a `this` of its own, so the outermost arrow is handed what it would have seen. */
  private arrow(fn: FunctionNode, outer: Context): string {
    const holder = this.printer.syntax.parent(this.thisOwner(fn));
    const lazyThis = holder?.type === 'MethodDefinition' && holder.kind === 'constructor';
    const captures = outer.captures ?? { values: new Map<string, string>(), lazyThis };
    const code = this.twin(fn, { temps: outer.temps, captures, newTarget: outer.newTarget });
    const made = `($cue.twin(function*${code},${this.style(fn)},${literal(this.inferName(fn))}))`;
    const { values } = captures;
    return outer.captures || !values.size
      ? made
      : `(((${[...values.keys()].join()})=>${made})(${[...values.values()].join()}))`;
  }

  /** A twin's parameters and body. */
  private twin(fn: FunctionNode, around: Pick<Context, 'temps' | 'captures' | 'newTarget'>): string {
    const { printer } = this;
    const head = { ...around, twin: false, paced: false };
    const params = fn.params.map((param) => printer.mark(param.start) + printer.print(param, head));
    const readsTarget = this.style(fn) & Style.readsNewTarget;
    const paced = fn.async || printer.pacing.waits(fn);
    const context = { ...around, twin: true, paced, temps: new Set<string>() };
    if (readsTarget) context.newTarget = '$cueW';
    return `(${params.join()}){${readsTarget ? 'const $cueW=$cue.newTarget();' : ''}${this.body(fn, context, false)}}`;
  }

  private body(fn: FunctionNode, context: Context, isPlain: boolean): string {
    const { printer, flow, debug } = this;
    const { body } = fn;
    const code =
      body.type === 'BlockStatement'
        ? this.hoist(body.body) + printer.mark(body.start) + this.inside(body, context)
        : `${debug.stop(body, context)}return${printer.bracket(body, context)}${printer.mark(fn.end)}`;
    const isPaced = !isPlain && context.paced && !fn.generator;
    const counts = isPaced || (fn.id && flow.makesCalls(fn));
    const count = counts ? printer.mark(body.start) + flow.count(fn, { ...context, paced: isPaced }) : '';
    return `${context.temps.size ? `var ${[...context.temps].join()};` : ''}${debug.prologue(fn, context)}${count}${code}`;
  }

  private inside(block: Node, context: Context): string {
    return this.printer.copy(block, context, { start: block.start + 1, end: block.end - 1 });
  }

  /** A method that is a twin stays where it is, for `super`. Its key and style are listed for `$cue.methods`. */
  private members(holder: Node, context: Context, listOf: (method: Node) => string[]): string {
    const { printer } = this;
    return printer.copy(holder, context, { start: holder.start + 1, end: holder.end - 1 }, (member) => {
      const isMethod = member.type === 'MethodDefinition' || (member.type === 'Property' && member.method);
      if (!isMethod || printer.forms.of(member.value as FunctionNode) !== 'twin') return printer.print(member, context);
      return this.method(member, context, listOf(member));
    });
  }

  private method(method: MethodDefinition | Property, context: Context, list: string[]): string {
    const { printer } = this;
    const { key } = method;
    const fn = method.value as FunctionNode;
    const prefix = 'static' in method && method.static ? 'static ' : '';
    const temp = method.computed && printer.temp(context);
    const written = temp ? `[${temp}=${printer.bracket(key, context)}]` : printer.copy(key, context);
    const code = this.twin(fn, { temps: context.temps });
    if (key.type !== 'PrivateIdentifier') {
      list.push(`${temp || literal(keyOf(method))},${this.style(fn)}`);
      return `${prefix}*${written}${code}`;
    }
    // A private method cannot be replaced, so a getter stands in its place.
    const hidden = `#$cue${key.name}`;
    const getter = `get ${written}(){return $cue.privateMethod(this.${hidden},${this.style(fn)},"${written}")}`;
    return `${prefix}${getter}${prefix}*${hidden}${code}`;
  }

  private style(fn: FunctionNode): number {
    const holder = this.printer.syntax.parent(fn);
    const isMethod = holder.type === 'MethodDefinition' || (holder.type === 'Property' && holder.method);
    const constructs = !fn.async && !isMethod && fn.type !== 'ArrowFunctionExpression';
    return (
      (!fn.async ? 0 : fn.generator ? Style.asyncGenerator : Style.async) |
      (this.printer.pacing.waits(fn) ? Style.waits : 0) |
      (constructs ? Style.constructs : 0) |
      (constructs && this.targetReaders.has(fn) ? Style.readsNewTarget : 0)
    );
  }

  private inferName(fn: FunctionNode): string {
    const holder = this.printer.syntax.parent(fn);
    if (holder.type === 'ExportDefaultDeclaration') return 'default';
    const isAssigned = holder.type === 'AssignmentExpression' || holder.type === 'AssignmentPattern';
    const name = holder.type === 'VariableDeclarator' ? holder.id : isAssigned ? holder.left : undefined;
    return name?.type === 'Identifier' ? name.name : 'key' in holder ? (keyOf(holder) ?? '') : '';
  }

  private namesOf(fn: FunctionNode): string[] {
    return fn.params.map((param) => (param as { name: string }).name);
  }

  /** The function, field or script whose `this` a node sees. */
  private thisOwner(node: Node): Node {
    const owner = this.printer.syntax.owner(node);
    return owner.type === 'ArrowFunctionExpression' ? this.thisOwner(owner) : owner;
  }
}
