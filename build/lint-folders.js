import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('../src', import.meta.url));

/**
 * The two neighbours that an import joins: the folders, within the deepest one that holds both
 * files, that lead to each. The files that lie directly in that one count as a folder of their own.
 */
function neighbours(file, specifier) {
  const from = dirname(file).split(sep);
  const to = dirname(join(dirname(file), specifier)).split(sep);
  const depth = from.findIndex((name, i) => name !== to[i]);
  const shared = depth < 0 ? from.length : depth;
  return [from, to].map((path) => [...path.slice(0, shared), path[shared] ?? '*'].join('/'));
}

function readGraph() {
  const graph = new Map();
  for (const file of readdirSync(root, { recursive: true }).filter((name) => /\.tsx?$/.test(name))) {
    for (const [, specifier] of readFileSync(join(root, file), 'utf8').matchAll(/(?:from |import ?\(?)'(\.[^']*)'/g)) {
      const [from, to] = neighbours(file, specifier);
      if (from !== to) graph.set(from, (graph.get(from) ?? new Set()).add(to));
    }
  }
  return graph;
}

const graph = readGraph();

function route(from, to, seen = new Set()) {
  if (from === to) return [to];
  if (seen.has(from)) return undefined;
  seen.add(from);
  for (const next of graph.get(from) ?? []) {
    const rest = route(next, to, seen);
    if (rest) return [from, ...rest];
  }
  return undefined;
}

/** A lint rule: no folder of `src` imports one that imports it, directly or not. Types count. */
const noCycle = {
  create(context) {
    const check = ({ source }) => {
      if (typeof source?.value !== 'string' || !source.value.startsWith('.')) return;
      const [from, to] = neighbours(relative(root, context.filename), source.value);
      const back = from !== to && route(to, from);
      if (back) context.report({ node: source, message: `Folders import each other: ${[from, ...back].join(' → ')}` });
    };
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportNamedDeclaration: check,
      ExportAllDeclaration: check,
    };
  },
};

export default { meta: { name: 'folders' }, rules: { 'no-cycle': noCycle } };
