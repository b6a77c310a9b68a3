import { SourceError } from '../../../../shared/values/mistake.ts';
import { Calls, type Outside } from './calls.ts';
import { Edits } from './edits.ts';
import { CHUNK, Instrument } from './instrument.ts';
import { Lines } from './lines.ts';
import { Names } from './names.ts';
import { type Node, Syntax } from './syntax.ts';
import { Waiting } from './waiting.ts';

/** A place is one number: the program's id times this, plus the line. */
export const LINES = 2 ** 24;

const SIMPLE_STATEMENT =
  /^(Expression|Return|Throw|Break|Continue|Debugger)Statement$|^VariableDeclaration$|^PropertyDefinition$/;

export interface Unit {
  readonly id: number;
  readonly file: string;
  readonly text: string;
  /** It runs in a realm with other scripts. */
  readonly shared: boolean;
  /** It returns the value of its last statement, if that is an expression. */
  readonly evaluated?: boolean;
}

/** Unless one node does, the top level becomes a generator, which QuickJS resumes in a fraction of a promise's time. */
function awaitsAtTop(syntax: Syntax, node: Node): boolean {
  if ('source' in node && node.source) return node.type !== 'ImportExpression';
  const awaits =
    node.type === 'AwaitExpression' ||
    ('await' in node && node.await) ||
    ('kind' in node && node.kind === 'await using');
  return awaits && syntax.owner(node).type === 'Program';
}

/**
 * Compiles a script or module to a function, with every line where the author wrote it. The function
 * takes nothing for a script. For a module it takes the record, and returns a promise. Throws a SourceError.
 */
export function compile({ id, file, text, shared, evaluated }: Unit, outside: Outside): string {
  const syntax = new Syntax(file, text);
  const placeOf = (node: Node): number => id * LINES + syntax.line(node.start);
  try {
    const calls = new Calls(syntax, outside);
    const edits = new Edits(text);
    const waiting = new Waiting(syntax, calls);
    const lines = outside.debug && !evaluated ? new Lines(syntax, waiting, edits, placeOf) : undefined;
    const yields = !outside.debug && !evaluated && !syntax.nodes.some((node) => awaitsAtTop(syntax, node));
    const instrument = new Instrument(syntax, calls, waiting, edits, placeOf, lines, yields);
    const names = new Names(syntax, outside, edits, shared, placeOf);
    // Inserted code may start with a bracket, which would join a line to the one before it.
    const semicolons = new Set(syntax.insertedSemicolons);
    for (const node of syntax.nodes) {
      lines?.visit(node);
      if (SIMPLE_STATEMENT.test(node.type) && semicolons.delete(node.end)) edits.insert(node.end, ';');
      if (evaluated && node.type === 'ExpressionStatement' && node === syntax.program.body.at(-1))
        edits.wrap(node, 'return ', '');
      instrument.visit(node);
      names.visit(node);
    }
    instrument.finish();
    const first = (lines?.frame() ?? '') + names.finish();
    const body = `($cueX){"use strict";var $cueU=${CHUNK},$cueN=${CHUNK},$cueM=${CHUNK};try{${first}${edits.toString()}\n}catch(e){$cue.escaped(e,$cueX)}}`;
    return yields ? `(($cueO)=>$cue.driven(function*${body}))($cue.orderOne)` : `(async function${body})`;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new SourceError({ file, line: 1, message: 'the script is nested too deeply' });
  }
}
