import { SourceError } from '../../../../shared/values/mistake.ts';
import { PASSES } from '../runtime/conventions.ts';
import { CallSites } from './call-sites.ts';
import type { Outside } from './calls.ts';
import { ControlFlow } from './control-flow.ts';
import { DebugPoints } from './debug-points.ts';
import { Functions } from './functions.ts';
import { Modules } from './modules.ts';
import { Names } from './names.ts';
import { type Context, Printer, type Unit } from './printer.ts';
import type { Links } from '../../../../shared/links.ts';

export interface Compiled {
  /** A function that takes the runtime's `$cue`, and returns the program's body as a generator function. */
  readonly code: string;
  /** The source's line for each line of the code. */
  readonly lines: readonly number[];
  readonly links: Links;
  /** With the debugger, the source's lines before which it can stop. */
  readonly stops: readonly number[];
}

function write(printer: Printer, modules: Modules, debug: DebugPoints): string {
  const flow = new ControlFlow(printer);
  const functions = new Functions(printer, flow, debug);
  const names = new Names(printer, modules);
  const sites = new CallSites(printer, debug);
  printer.rules = { ...flow.rules, ...functions.rules, ...modules.rules, ...names.rules, ...sites.rules };
  printer.introduce = (node, code, context) => functions.introduce(node, debug.introduce(node, code, context));

  const { program } = printer.syntax;
  const context: Context = { twin: true, paced: true, temps: new Set() };
  const body = printer.copy(program, context, { start: 0 }, (statement) =>
    printer.unit.evaluated && statement.type === 'ExpressionStatement' && statement === program.body.at(-1)
      ? `return${printer.bracket(statement.expression, context)};`
      : printer.print(statement, context),
  );
  const variables = [...['$cueU', '$cueN', '$cueM'].map((counter) => `${counter}=${PASSES}`), ...context.temps];
  const first =
    functions.hoist(program.body) + debug.prologue(program, context) + names.prologue() + modules.prologue();
  const constants = `const{entered:$cueS,shallow:$cueH}=$cue;${debug.table()}${names.constants()}`;
  return `(function($cue){"use strict";${constants}return function*($cueX){var ${variables.join()};${first}${body}\n}})`;
}

/** Compiles a script or module, so that a command waits wherever it is called. Throws a SourceError. */
export function compile(unit: Unit, outside: Outside, lineEnd: RegExp): Compiled {
  try {
    const printer = new Printer(unit, outside);
    const modules = new Modules(printer);
    const debug = new DebugPoints(printer);
    const written = printer.marks.settle(write(printer, modules, debug), lineEnd);
    return { ...written, links: modules.links, stops: [...debug.lines] };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new SourceError({ file: unit.file, line: 1, message: 'the script is nested too deeply' });
  }
}
