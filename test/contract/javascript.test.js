import { expect, test } from 'vitest';
import { engines, fault, play, trace } from '../rig.js';

const js = (source) => ({ js: source });

trace(
  'a function that waits',
  {
    js: 'function side() { move(100); turn(90); } for (let i = 0; i < 4; i++) side(); print(time(), self.x, self.y);',
    lua: 'local function side() move(100) turn(90) end for i = 1, 4 do side() end print(time(), self.x, self.y)',
  },
  ['8 0 0'],
);
trace('a loop on a read', js('while (self.x < 50) move(10); print(self.x)'), ['50']);
trace(
  'indirect and recursive',
  js('const go = (n) => n && (hop(), 1 + go(n - 1))\nfunction hop() { return wait(1) }\nprint(go(3), time())'),
  ['3 3'],
);
trace(
  'functions as arguments and aliases',
  js(
    'function repeat(n, fn) { while (n--) fn(100) } const go = move; repeat(2, go); repeat(1, () => wait(1)); move.call(null, 100); print(time())',
  ),
  ['4'],
);
trace("a script's own move", js('function move(n) { return n * 2 } print([1].map((n) => move(n)), time())'), ['[2] 0']);
trace(
  "a script's own method named move",
  js(
    'class Piece { move(n) { this.n = n } } const p = new Piece(); [1].forEach((n) => p.move(n)); function go(a) { a.move(100) } go(self); print(p.n, time())',
  ),
  ['1 1'],
);
trace(
  'optional and computed calls',
  js('find("a")?.move(100); find("b")?.move(100); self["turn"](90); print(time())'),
  ['2'],
);
trace('void', js('void move(100); print(time()); wait(0.5); print(self.x)'), ['0', '50']);
trace('then', js('move(100).then((r) => { wait(1); print(r, time()) }); print("first")'), ['first', 'true 2']);
trace(
  'combinators',
  js(
    'await Promise.race([wait(1), wait(3)]); print(time()); await Promise.allSettled([wait(1), true ? wait(2) : 0]); print(time())',
  ),
  ['1', '3'],
);
trace(
  'an async function that is not awaited',
  js('async function f() { move(100); print("f", time()) } f(); print("main", time())'),
  ['main 0', 'f 1'],
);
trace(
  'async methods and generators',
  js(
    'class A { static async go() { wait(1); return 2 } async *each() { wait(1); yield time() } } print(await A.go()); for await (const t of new A().each()) print(t)',
  ),
  ['2', '2'],
);
trace(
  'timers run on stage time',
  js(
    'const id = setInterval(() => print("i", Date.now()), 400); clearTimeout(setTimeout(() => print("never"), 10)); await new Promise((r) => setTimeout(r, 1000)); clearInterval(id); setTimeout((a) => { wait(1); print(a, performance.now(), +new Date()) }, 500, "x")',
  ),
  ['i 400', 'i 800', 'x 2500 2500'],
);
trace(
  'an honest ten-million-step sum',
  js(
    'let s = 0; for (let i = 1; i <= 1e7; i++) s += i; function plain() { let t = 0; for (let i = 1; i <= 1e7; i++) t += i; return t } print(s, plain())',
  ),
  ['50000005000000 50000005000000'],
);
trace(
  'nothing else of the actor runs while it is pre-empted',
  js(`let n = 0; const seen = []
    every(0, () => { seen.push(n); if (n) done.cancel() }); const done = { cancel() { print(new Set(seen).size <= 2, n); remove() } }
    async function count() { for (let i = 0; i < 1e6; i++) n++ }
    Promise.resolve().then(() => print("then", n)); (async () => { await null; print("await", n) })()
    count(); print("caller", n)`),
  ['caller 1000000', 'then 1000000', 'await 1000000', 'true 1000000'],
);
trace(
  'a handled rejection',
  js(
    'async function f() { throw new Error("x") } try { await f() } catch (e) { print(e.message) } f().catch(() => print("y")); await Promise.allSettled([f()])',
  ),
  ['x', 'y'],
);
trace(
  'implicit globals and globalThis',
  js(
    'count = 1; count++; globalThis.b = 2; print(count, globalThis.count, b, typeof nope, { count }); print = 0; console.log(print)',
  ),
  ['2 2 2 undefined { count: 2 }', '0'],
);
trace(
  'frozen built-ins can still be overridden on objects',
  js(
    'class E extends Error { constructor() { super("m"); this.name = "E" } } const o = {}; o.toString = () => "o"; function F() {} F.prototype = {}; F.prototype.constructor = F; print(String(new E()), `${o}`)',
  ),
  ['E: m o'],
);
trace(
  'nothing reaches outside',
  js(
    'print(typeof fetch, typeof process, typeof require, typeof window, typeof postMessage, typeof WebAssembly, Object.keys(globalThis))',
  ),
  [`${'undefined '.repeat(6)}[]`],
);

fault('forEach', js('\n[1, 2].forEach(n => move(n))'), 2, /^move waits, .* forEach\. Use a for\.\.\.of loop/);
fault('a named function given to map', js('function f() { move(1) }\n;[1].map(f)'), 2, /^f waits.*for\.\.\.of/);
fault('a getter', js('const o = { get x() {\nreturn move(1) } }'), 2, /in a getter/);
fault('a constructor', js('class A { constructor() {\nwait(1) } }'), 2, /in a constructor/);
fault('a method', js('class A { go() {\nself.move(1) } }'), 2, /method that is not async/);
fault('a bound method', js('const go = self.move.bind(self)'), 1, /stored or passed on/);
trace('a method through call and apply', js('self.move.call(self, 100); self.turn.apply(self, [90]); print(time())'), [
  '2',
]);
fault('a generator', js('function* g() { move(1) }'), 1, /in a generator/);
fault('a default parameter', js('function f(a = move(1)) {}'), 1, /default parameter/);
fault(
  'a wait that only shows when it runs',
  js('const o = { move() {} };\n[o, self].forEach((a) => a.move(1))'),
  2,
  /for\.\.\.of/,
);
fault('an error that nobody awaits', js('async function f() { wait(1)\nnull.x }\nf(); wait(5)'), 2, /TypeError/);
fault('a rejected promise that nobody awaits', js('\nPromise.reject(new Error("lost"))'), 2, /^lost$/);
fault('an error in a timer', js('setTimeout(() => {\nthrow new RangeError("t") })'), 2, /^RangeError: t$/);
fault('a thrown text', js('wait(1)\nthrow "text"'), 2, /^text$/);
fault('a thrown text that nobody awaits', js('(async () => { wait(1)\n\nthrow "text" })()'), 3, /^text$/);
fault('non-ASCII text and CRLF', js('// é😀\r\nconst s = `ü\r\n\u2028`; move(1)\r\ns.x.y'), 4, /TypeError/);
fault('eval', js('eval("move(1)")'), 1, /eval is not available/);
fault('a reserved name', js('\n$cue.host()'), 2, /reserved/);

test('a command defined after the script was compiled still waits', async () => {
  const { texts } = await play(engines[2], 'function f() { return late() } wait(1); print(f())', {
    before: ({ stage }) =>
      stage.on('command', ({ name }) => name === 'wait' && stage.define('late', { run: async () => 5 })),
  });
  expect(texts).toEqual(['5']);
});

// A top level with no `await` of its own is driven as a generator, and must behave as the other kind does.
test.for(['', 'await null;'])('results, errors and modules cross a top level that starts with "%s"', async (start) => {
  const source = `${start} print(move(1), loot(2), loot("oak").gold);
    try { boom(); } catch (error) { print(error.message); } finally { turn(90); }
    import("slow.js").then(({ at }) => print(at > 1));
    wait(2);
    boom();`;
  const options = {
    modules: { 'slow.js': `${start} wait(1); export const at = time();` },
    before({ stage }) {
      stage.define('loot', { params: { what: 'any' }, run: (_, { what }) => (what === 2 ? 4 : { gold: 3 }) });
      stage.define('boom', { run: () => Promise.reject(new Error('no')) });
    },
  };
  const { texts, faults } = await play(engines[2], source, options);
  expect(texts).toEqual(['true 4 3', 'boom: no', 'true']);
  expect(faults).toMatchObject([{ line: 5, message: 'boom: no' }]);
});
