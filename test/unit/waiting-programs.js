// Generates a script and a module that call, wait and throw in every way that the language offers.
import fc from 'fast-check';

/** Ways to call `f` with `x`. `Box` and `relay` are declared in each file. */
const CALLS = [
  (f, x) => `${f}(${x})`,
  (f, x) => `${f}?.(${x})`,
  (f, x) => `${f}.call(null, ${x})`,
  (f, x) => `${f}.apply(null, [${x}])`,
  (f, x) => `${f}.bind(null, ${x})()`,
  (f, x) => `Reflect.apply(${f}, null, [${x}])`,
  (f, x) => `({ k: ${f} })['k'](${x})`,
  (f, x) => `new Map([[1, ${f}]]).get(1)(${x})`,
  (f, x) => `relay(${f}, ...[${x}, 0])`,
  (f, x) => `((s, v) => ${f}(v + s.length))\`<\${${x}}>\``,
  (f, x) => `new Box(${f}).run(${x})`,
  (f, x) => `new Crate(${f}).run(${x})`,
  (f, x) => `new Crate(${f}).later(${x})`,
  (f, x) => `Box.of(${f}).secretly(${x})`,
  (f, x) => `[${x}, 1].map((v) => ${f}(v)).at(0)`,
  (f, x) => `[${x}, 2].filter((v) => ${f}(v) % 2).length`,
  (f, x) => `[1, ${x}].reduce((sum, v) => sum + ${f}(v), 0)`,
  (f, x) => `[1, ${x}].reduceRight((sum, v) => sum - ${f}(v))`,
  (f, x) => `[${x}, 3].findLastIndex((v) => ${f}(v) > 4)`,
  (f, x) => `+[${x}, 3].some((v) => ${f}(v) > 4)`,
  (f, x) => `+[${x}, 3].every((v) => ${f}(v) > 1)`,
  (f, x) => `[${x}].flatMap((v) => [${f}(v), v]).length`,
  (f, x) => `Array.from({ length: 2 }, (_, i) => ${f}(i + ${x}))[1]`,
  (f, x) => `Int8Array.of(${x}).map((v) => ${f}(v))[0]`,
];

/** What both files start with. */
const SHARED = `
const relay = (fn, ...rest) => fn(...rest);
class Box {
  static of(fn) { return new this(fn); }
  constructor(fn) { this.fn = fn; }
  run(x) { return this.fn(x); }
  #twice(x) { return this.run(x) * 2; }
  secretly() { return this.#twice(arguments[0]); }
}
class Crate extends Box {
  later = (x) => super.run(x) - 1;
  run(x) { return (() => super.run(x))() + 1; }
}
const counter = (n) => (x) => (wait(0.02), (n += x));
const count = counter(0);
const deep = (n) => (n > 0 ? deep(n - 1) + 1 : 0);
let a = 1, b = 2;
`;

const FUNCTIONS = [
  (name, code) => `function ${name}(n) {${code}}`,
  (name, code) => `const ${name} = (n = 0) => {${code}};`,
  (name, code) => `const ${name} = function named(...all) { const [n] = all; ${code}};`,
  (name, code) => `const { ${name} } = { ${name}(n) {${code}} };`,
  (name, code) => `const ${name} = new (class { go(n) {${code}} })().go;`,
];

function body(callable) {
  const variable = fc.constantFrom('a', 'b');
  const shape = (parts, write) => fc.tuple(...parts).map((values) => write(...values));
  return fc.letrec((tie) => {
    const [value, block] = [tie('value'), tie('block')];
    const callee = fc.constantFrom(...callable, 'count', 'Math.abs');
    const call = shape([fc.constantFrom(...CALLS), callee, value], (how, f, x) => `(${how(f, x)})`);
    const operator = fc.constantFrom('+', '-', '&&', '||', '??', '<', ',');
    return {
      value: fc.oneof(
        { maxDepth: 2 },
        fc.constantFrom('a', 'b', 'n', '0', '3', '(a++)', 'deep(200)'),
        shape([value, operator, value], (x, op, y) => `((${x} ${op} ${y}) | 0)`),
        shape([value, value, value], (x, y, z) => `(${x} ? ${y} : ${z})`),
        { arbitrary: call, weight: 4 },
      ),
      statement: fc.oneof(
        { maxDepth: 2 },
        fc.constantFrom('wait(0.03)', 'move(2)', 'self.move.call(self, 1)', '[1, 2].forEach((v) => move(v))'),
        { arbitrary: value.map((x) => `print(${x}, now())`), weight: 3 },
        shape([variable, fc.constantFrom('=', '+=', '||='), value], (name, op, x) => `${name} ${op} ${x} % 97`),
        shape([value, value], (x, y) => `{ const [p = ${x}, { q = ${y} }] = [undefined, {}]; print(p, q) }`),
        shape([value, block, block], (x, s, t) => `if (${x}) {${s}} else {${t}}`),
        shape([value, value, block], (x, y, s) => `switch (${x} % 2) { case ${y} % 2: {${s}} default: b++ }`),
        shape([value, block], (x, s) => `for (const v of [${x}, 1]) {${s}; if (v > a) break}`),
        shape(
          [value, block],
          (x, s) => `for (let i = ${x} & 1; i < 2; i++) { const seen = () => i; ${s}; b += seen() }`,
        ),
        shape([value, block], (x, s) => `new Set([${x}]).forEach(function (v) {${s}; b += v + this.k}, { k: 1 })`),
        value.map((x) => `if (${x} % 3 === 1) throw b % 2 ? new RangeError(a) : a`),
        shape([block, block], (s, t) => `try {${s}} catch (e) { print(String(e), now()); ${t} }`),
        shape([block, block], (s, t) => `try {${s}} finally {${t}}`),
      ),
      block: fc.array(tie('statement'), { minLength: 1, maxLength: 2 }).map((all) => all.join(';\n')),
    };
  }).block;
}

const declared = (name, callable) =>
  fc
    .tuple(fc.constantFrom(...FUNCTIONS), body(callable))
    .map(([how, code]) => how(name, `${code};\nreturn (n + a) % 50`));

const IMPORTS = [
  `import { f, g } from './lib.js';`,
  `import * as lib from 'lib'; const f = (x) => lib.f(x), { g } = lib;`,
  `import f, { g } from './lib';`,
  `const { f, g } = await import('./lib.js');`,
];

/** `now()` is the script's time since it began, in hundredths of a second. */
const CLOCK = 'const began = time(), now = () => Math.round((time() - began) * 100);';

/** `lib` declares `f` and `g`, and `main` uses them. Neither has its `import` or `export`. */
export const programs = fc
  .tuple(
    declared('f', []),
    declared('g', ['f']),
    declared('h', ['f', 'g']),
    body(['g', 'h']),
    fc.constantFrom(...IMPORTS),
  )
  .map(([f, g, h, code, imports]) => ({
    lib: `${CLOCK}${SHARED}${f}\n${g}\n`,
    exports: 'export { f, g, f as default };',
    imports,
    main: `${CLOCK}${SHARED}${h}
for (const n of [0, 1]) try {${code}; print(h(n), g(n))} catch (e) { print('threw', String(e)) }
print(a, b, now());`,
  }));
