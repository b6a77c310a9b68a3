// Makes ES modules of fengari's files and writes its constants as numbers, so that the bundler drops
// what is unused. Without this, the Lua 5.3 worker is 15% larger to download. It is no faster.
import { analyze } from 'eslint-scope';
import MagicString from 'magic-string';
import { type ESTree, parseSync, Visitor } from 'vite';

/** The value of an expression, as the top level of a module sees it. */
export type Evaluate = (expression: string) => unknown;

const CONSTANT = /(^|\.)[A-Z]\w*$/;
const REQUIRE = /^const (\w+|\{[^;]*?\})\s*= require\((.*)\);/gm;
const EXPORT = /^module\.exports\.(\w+) *= *(.*?);/gm;

/** Runs CommonJS modules, each once. `read` gives the text of a relative path; any other yields `outside`. */
export function moduleRunner(read: (path: string) => string, outside: object): (path: string) => Evaluate {
  const modules = new Map<string, { exports: object; evaluate?: Evaluate }>();
  const load = (path: string): { exports: object; evaluate?: Evaluate } => {
    if (!modules.has(path)) {
      const module: { exports: object; evaluate?: Evaluate } = { exports: {} };
      modules.set(path, module);
      // oxlint-disable-next-line no-implied-eval -- It runs a dependency's own code, at build time.
      const run = new Function('module', 'require', `${read(path)}\nmodule.evaluate = (text) => eval(text);`);
      run(module, (other: string) => (other.startsWith('./') ? load(other).exports : outside));
    }
    return modules.get(path)!;
  };
  return (path) => load(path).evaluate!;
}

/** Writes a module's whole-number constants, such as `OP_ADD` and `ltm.TMS.TM_EQ`, as numbers. A `switch` can then jump. */
export function foldConstants(code: string, evaluate: Evaluate): string {
  const { program } = parseSync('module.js', code, { range: true });
  const chainEnds = new Map<number, number>();
  const assigned = new Set<number>();
  new Visitor({
    AssignmentExpression: ({ left }) => void assigned.add(left.start),
    MemberExpression({ start, end }) {
      if (/^[\w.]+$/.test(code.slice(start, end)) && !chainEnds.has(start)) chainEnds.set(start, end);
    },
  }).visit(program);
  const output = new MagicString(code);
  const [, top] = analyze(program as never, { ecmaVersion: 2022, sourceType: 'module' }).scopes;
  for (const { references, defs } of top.variables) {
    if (defs[0].parent?.type !== 'VariableDeclaration' || defs[0].parent.kind !== 'const') continue;
    for (const reference of references.filter((it) => it.isReadOnly())) {
      const { start, end: nameEnd } = reference.identifier as unknown as ESTree.Span;
      const end = chainEnds.get(start) ?? nameEnd;
      const text = code.slice(start, end);
      const value = CONSTANT.test(text) && !assigned.has(start) && evaluate(text);
      if (Number.isSafeInteger(value)) output.update(start, end, `(${value as number})`);
    }
  }
  return output.toString();
}

/**
 * Turns CommonJS in fengari's plain style into an ES module, so that the bundler can call across files
 * directly, and drop what nothing uses. Nested patterns in a `require` must hold only folded constants.
 */
export function toEsModule(code: string): string {
  const paths = new Map<string, string>();
  const imported = (_: string, binding: string, path: string): string => {
    if (binding.startsWith('{')) return `import ${binding.replace(/\w+\s*:\s*\{[^}]*\},?/g, '')} from ${path};`;
    paths.set(binding, path);
    return `import * as ${binding} from ${path};`;
  };
  const exported = (_: string, name: string, value: string): string => {
    const [, owner, required, member] = /^(?:(\w+)|require\((.*)\))\.(\w+)$/.exec(value) ?? [];
    const path = required ?? paths.get(owner);
    if (path) return `export { ${member} as ${name} } from ${path};`;
    if (/^[a-z_]\w*$/i.test(value)) return `export { ${value} as ${name} };`;
    return `const $${name} = ${value}; export { $${name} as ${name} };`;
  };
  return (
    code
      .replace(REQUIRE, imported)
      .replace(EXPORT, exported)
      // V8 knows that a declared function is never replaced, and so need not check it at each call.
      .replace(/^const (\w+) *= function *\(/gm, 'function $1(')
  );
}
