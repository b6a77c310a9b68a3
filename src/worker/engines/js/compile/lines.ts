import { type Edits, literal } from './edits.ts';
import { isFunction, isLoop, keyOf, type Node, type Syntax, type Variable } from './syntax.ts';
import type { Waiting } from './waiting.ts';

/** For the debugger: a chance to stop before each statement that is able to wait. */
export class Lines {
  constructor(
    private readonly syntax: Syntax,
    private readonly waiting: Waiting,
    private readonly edits: Edits,
    private readonly placeOf: (node: Node) => number,
  ) {}

  /** Call it before any other wrapping of the node. */
  visit(node: Node): void {
    const { syntax, edits } = this;
    if (
      !/Statement$|^(Variable|Class)Declaration$/.test(node.type) ||
      /^(Block|Empty)/.test(node.type) ||
      !this.waiting.canWaitAt(node)
    )
      return;
    const parent = syntax.parent(node);
    const isListed = parent.type === 'Program' || parent.type === 'BlockStatement' || parent.type === 'SwitchCase';
    if (!isListed && parent.type !== 'IfStatement' && !(isLoop(parent) && parent.body === node)) return;
    const getters = this.visibleAt(node).map(({ name }) => `[${literal(name)},()=>${name}]`);
    const check = `if($cue.line($cueF,${this.placeOf(node)},()=>[${getters.join()}])){await $cue.pause(1);$cue.current=$cueF}`;
    edits.wrap(node, isListed ? check : `{${check}`, isListed ? '' : '}');
  }

  /** The code that gives a function, or the script, its frame. */
  frame(fn?: Node): string {
    const holder = fn && this.syntax.parent(fn);
    const id = fn && ((isFunction(fn) && fn.id) || (holder?.type === 'VariableDeclarator' && holder.id));
    return `const $cueF=$cue.frame(${literal(!holder ? '' : id && id.type === 'Identifier' ? id.name : (keyOf(holder) ?? 'function'))});`;
  }

  private visibleAt(node: Node): Variable[] {
    const visible = this.syntax.variables.filter(({ kind, block, declarations: [first] }) => {
      const isFunctionName =
        first && isFunction(this.syntax.parent(first)) && (this.syntax.parent(first) as { id?: Node }).id === first;
      return (
        kind === 'declared' &&
        first &&
        !isFunctionName &&
        block &&
        block !== node &&
        block.start <= node.start &&
        node.end <= block.end
      );
    });
    return [...new Map(visible.map((variable) => [variable.name, variable])).values()];
  }
}
