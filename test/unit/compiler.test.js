// A script that gives no waiting command must do the same compiled as it does in Node, as written.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { engines, setUp } from '../rig.js';

const AsyncFunction = (async () => {}).constructor;

async function asWritten(source) {
  const texts = [];
  await new AsyncFunction('print', 'wait', `"use strict";${source}`)(
    (...values) => texts.push(values.join(' ')),
    () => {},
  );
  await new Promise((resolve) => setImmediate(resolve));
  return texts;
}

async function expectSame(rig, source) {
  rig.prints.length = 0;
  await rig.stage.spawn().run(rig.script(source));
  await rig.finish();
  expect([rig.prints.map(({ text }) => text), rig.faults]).toEqual([await asWritten(source), []]);
}

const modern = {
  classes: `class A { static n = 0; #p = 1
      static { for (let i = 0; i < 3; i++) A.n += i }
      get p() { return this.#p }
      async m(x) { return this.#p + x + arguments.length } }
    class B extends A { async m(x) { return await super.m(x) * 2 }
      static async /* c */ ['k' + 1]() { return new.target ?? this.n }
      f = async () => this.p }
    print(await new B().m(2), await B.k1(), await new B().f())`,
  generators: `function* g(n) { while (n--) yield n; yield* [7] }
    async function* h() { for (const v of g(2)) yield await v }
    for await (const v of h()) print(v)
    print([...g(3)].join())`,
  labels: `outer: for (let i = 0; i < 3; i++) inner: for (const j of [0, 1, 2]) { if (j > i) continue outer; if (i == 2) break outer; wait(0); print(i, j) }
    done: { print(1); break done }
    let n = 0
    do n++
    while (n < 3)
    if (n) while (n--) if (n == 1) print("one"); else continue
    else print("no")
    for (const k in { a: 1 }) print(k)
    for (;;) break`,
  destructuring: `const { a = 1, b: [c, ...d] = [2, 3], ...e } = { z: 1 }
    function f({ x = 5 } = {}, ...rest) { wait(0); return x + rest.length }
    print(a, c, d.join(), e.z, f(), f({ x: 1 }, ...[1, 2]), f(...[]), f({},))`,
  'optional chaining': `const o = { f() { return this }, async g() { return 4 }, n: null }, k = "f"
    print(o?.f()?.n ?? "d", String(o.x?.y.z()), o[k]?.() === o, String(o.n?.[k]().x), await o?.g(), o[k]().n === null, delete o?.n)`,
  templates:
    'const tag = (s, ...v) => s.raw.join("|") + v; function w() { wait(0); return `in${1}` } print(`a${w()}b\n${`c${w()}`}`, tag`x${w()}\\n`)',
  'no semicolons': `function f() { wait(0)
      return 2 }
    let a = 1
    f()
    a = a + f()
    f() ** 2
    a
    ++a
    const g = () => f()
    g()
    async function h() {}
    h()
    await h()
    print(a, -f(), typeof f(), f().toFixed(1))`,
  minified:
    'function f(){wait(0);return 1}async function g(){return f()}function e(){}async function n(){}if(f())print(f()+f());else throw f();for(let i=f();i<f()+1;i+=f())print(i);switch(f()){case f():print(await g(),String(e()),String(await n()))}',
  'promise order': `async function a() { print(1); await null; print(4); return 5 }
    a().then(print).finally(() => print(7))
    Promise.resolve().then(() => print(6)).then(() => print(8))
    new Promise((r) => { print(2); r() }); print(3, Promise.resolve() instanceof Promise)`,
  scope: `function f(a) { var a = a + 1; wait(0); return a + g(); function g() { return typeof move } var move }
    const h = async (x) => ({ x }), i = async x => async y => x + y
    try { throw 1 } catch ({ length: turn = 3 }) { print(turn) } finally { print(f(1), (await h(2)).x, await (await i(1))(2), f.name, f.length) }
    for (var v = 0, fs = []; v < 2; v++) { let w = v; fs.push(() => w) } print(fs.map((x) => x()).join(), 2n ** 70n, /a(?<b>.)/su.exec("ab").groups.b)`,
};

test.for(Object.keys(modern))('%s', async (name) => {
  for (const debug of [false, true]) await expectSame(setUp(engines[2], { debug }), modern[name]);
});

/** Programs over the variables a and b, in which function `n` calls only those before it. */
function body(callable) {
  const variable = fc.constantFrom('a', 'b');
  return fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      variable,
      fc.nat(9).map(String),
      fc
        .tuple(tie('value'), fc.constantFrom('+', '-', '&&', '||', '??', '<', ','), tie('value'))
        .map(([x, op, y]) => `((${x} ${op} ${y}) | 0)`),
      fc.tuple(tie('value'), tie('value'), tie('value')).map(([x, y, z]) => `(${x} ? ${y} : ${z})`),
      variable.map((name) => `(${name}++)`),
      ...callable.map((name) => tie('value').map((x) => `${name}(${x})`)),
    ),
    statement: fc.oneof(
      { maxDepth: 3 },
      tie('value').map((x) => `print(${x})`),
      fc.constant('wait(0.01)'),
      fc.tuple(variable, tie('value')).map(([name, x]) => `${name} = ${x} % 97 | 0`),
      ...callable.map((name) => fc.constant(`${name}(a)`)),
      fc.tuple(tie('value'), tie('statement'), tie('statement')).map(([x, s, t]) => `if (${x}) {${s}}\nelse ${t}`),
      tie('statement').map((s) => `for (let i = 0; i < 2; i++) ${s}`),
      fc.constant('for (let i = 0; i < 30000; i++) b = (b + i) % 89'),
      tie('block').map((s) => `for (const x of [1, 2]) {${s}\nif (x > a) break}`),
      fc
        .tuple(tie('block'), tie('value'), tie('block'))
        .map(([s, x, t]) => `try {${s}\nif (b % 2) throw ${x}} catch (e) {print(e)} finally {${t}}`),
    ),
    block: fc
      .tuple(fc.array(tie('statement'), { minLength: 1, maxLength: 3 }), fc.constantFrom('\n', ';', '\r\n'))
      .map(([all, gap]) => all.join(gap)),
  })).block;
}

const program = fc
  .tuple(body([]), body(['f']), body(['f', 'g']))
  .map(
    ([f, g, main]) =>
      `let a = 1, b = 2\nfunction f(n) {${f}\nreturn n + 1}\nconst g = (n) => {${g}\nreturn n - 1}\n${main}\nprint(a, b)`,
  );

test('generated programs', async () => {
  const rig = setUp(engines[2]);
  await fc.assert(
    fc.asyncProperty(program, (source) => expectSame(rig, source)),
    { seed: 1, numRuns: 250 },
  );
});
