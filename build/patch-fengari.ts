import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Plugin } from 'vite';
import { sizes } from '../src/worker/engines/lua/fengari-census.ts';
import * as meter from '../src/worker/engines/lua/fengari-meter.ts';
import { foldConstants, moduleRunner, toEsModule } from './link-commonjs.ts';

const ours = (file: string): string =>
  JSON.stringify(fileURLToPath(new URL(`../src/worker/engines/lua/${file}`, import.meta.url)));

/** The deepest a Lua stack may grow, in slots. Tens of thousands of calls fit. */
const STACK_SLOTS = 250_000;

/** Each file's replacements. The build fails if one finds nothing, so an upgrade cannot drop it unseen. */
const patches: Record<string, [RegExp | string, string][]> = {
  'luaconf.js': [
    [/^const conf = .*/m, `const conf = { LUAI_MAXSTACK: ${STACK_SLOTS} };`],
    ['String(Number(n.toPrecision(14)))', 'cFormat.floatText(n)'],
    // These are the folders in which each system looks for modules.
    [/^if \("undefined" === "undefined"\) \{[^]*?^\}$/m, ''],
  ],
  // Only the libraries that scripts get are bundled.
  'lualib.js': [
    [/^.*require\(.\.\/(liolib|loslib|ldblib|loadlib|fengarilib|linit)\.js.*$|^.*= (linit\..*|LUA_IOLIBNAME;)$/gm, ''],
  ],
  // As shipped, this turns the count hook off for good after any error that pcall catches.
  'lapi.js': [
    [/require\('.\/ldump.js'\)/, '{}'],
    [
      'ci.callstatus &= ~lstate.CIST_OAH | L.allowhook;',
      'ci.callstatus = (ci.callstatus & ~lstate.CIST_OAH) | L.allowhook;',
    ],
  ],
  'lstrlib.js': [
    ["require('sprintf-js')", 'cFormat'],
    ['zero = "-" + zero;', ';'],
    ['c <= 255, "value', 'c <= 255, i, "value'],
    [`to 'format'"), strfrmt[i-1]`, '$& ?? 0'],
    ['pos + len + size <= ld', 'len >= 0 && $&'],
    ['to_luastring(sprintf(String.fromCharCode(...form), to_jsstring(s)))', 'cFormat.formatBytes(form, s)'],
    [
      'luaL_addchar(b, luaL_checkinteger(L, arg));',
      'luaL_addstring(b, cFormat.formatBytes(form, Uint8Array.of(luaL_checkinteger(L, arg))));',
    ],
    [/new Uint8Array\(l\)/g, 'new Uint8Array(charge(l))'],
  ],
  'lauxlib.js': [['new Uint8Array(newsize)', 'new Uint8Array(charge(newsize))']],
  // A yield throws, which costs more than the rest of a resume. With no native call between it and
  // the resume it can simply return, as long as each caller on the way looks at the status.
  'ldo.js': [
    // Scripts are only ever text.
    [/require\('.\/lundump.js'\)/, '{}'],
    ['L.nCcalls = from ? from.nCcalls + 1 : 1;', 'L.resumeDepth = $&'],
    [/luaD_throw\(L, LUA_YIELD\);/, 'if (L.nCcalls === L.resumeDepth) return 0; $&'],
    // A few call records are kept for the next calls, of whichever thread.
    ['L.ci.next = null;', '$& ci.previous = ci.func = null; if (L.l_G.spares.length < 8) L.l_G.spares.push(ci);'],
    // The parser's counts start as NaN, so they are doubles, and would make every thread's `top` a boxed one.
    ['let fsize = p.maxstacksize;', 'let fsize = p.maxstacksize | 0;'],
    // A new record for each resume would make an old thread point to a young object, which V8 must note.
    [
      /let lj = \{[^}]*\};/,
      'let lj = L.l_G.spareJump ?? { status: 0, previous: null }; L.l_G.spareJump = null; lj.status = LUA_OK; lj.previous = L.errorJmp;',
    ],
    ['L.errorJmp = lj.previous;', '$& L.l_G.spareJump = lj;'],
    ['let n = f(L);', '$& if (L.status === LUA_YIELD) return true;'],
    ['while (L.ci !== L.base_ci) {', 'while (L.ci !== L.base_ci && L.status !== LUA_YIELD) {'],
    ['lua_assert(status === L.status);', 'status = L.status;'],
    // A resume would take -1 for the script's end.
    [/(also failed \*\/\s*lj\.status =) -1/, '$1 LUA_ERRERR'],
  ],
  'lvm.js': [
    ['new Uint8Array(tl)', 'new Uint8Array(charge(tl))'],
    // See `withQuickResult`.
    [
      'let nresults = i.C - 1;',
      '$& if (b === 1 && nresults === 1 && L.stack[ra].type === LUA_TLCF && L.stack[ra].value.fill) { L.stack[ra].value.fill(L.stack[ra]); break; }',
    ],
    // These are macros in C. Until V8 has optimised them, which takes thousands of scripts' starts, calls are most of the cost.
    [/\bR([AB])\(L, base, i\)/g, '(base + i.$1)'],
    [/\bRK([BC])\(L, base, k, i\)/g, '(i.$1 > 255 ? k[i.$1 - 256] : L.stack[base + i.$1])'],
    [/luaV_gettable\(L, ([^,]+), rc, ra\);/g, 'if (!readField($1, rc, L.stack[ra])) $&'],
    ['ldebug.luaG_traceexec(L);', 'if (L.hookcount > 1 && !(L.hookmask & LUA_MASKLINE)) L.hookcount--; else $&'],
    [/if \(ldo\.luaD_precall\(L, ra, \w+\)\) \{/g, '$& if (L.status !== 0) return;'],
  ],
  'lstring.js': [
    [
      'this.hash = null;',
      `$& this.bit = 1 << ((str.length + str[0] + str[str.length - 1]) % 30); charge(${sizes.string});`,
    ],
    ['luaS_bless(L, luastring_from(str))', '(charge(str.length), luaS_bless(L, new Uint8Array(str)))'],
    [/let len = str\.length;\s*let s = "\|";[^]*?return s;/, 'return hashBytes(str);'],
  ],
  'ltable.js': [
    // A command's name is looked for in an actor's own globals first. One bit for each string key
    // says that it is not there, without a trip to that table's Map.
    [
      'lua_assert(key instanceof lobject.TValue);',
      'if (key.ttisstring() && !(t.bits & key.value.bit)) return lobject.luaO_nilobject;',
    ],
    ['t.l = entry;', '$& if (key.ttisstring()) t.bits |= key.value.bit;'],
    // What that search reads comes first in a table, in one line of the processor's cache.
    ['this.id = L.l_G.id_counter++;', 'this.bits = 0; this.metatable = null; this.index = this.handles = void 0; $&'],
    ['e.key.setdeadvalue();', '$& t.index = void 0;'],
    // See fengari-tables.ts.
    [/(t|table)\.strong\.get\(hash\)/g, 'entryOf($1, hash)'],
    ['this.strong = new Map();', `charge(${sizes.table}); this.strong = null;`],
    [
      'const add = function(t, hash, key, value) {',
      `$& charge(${sizes.entry}); if (!t.strong && t.f !== t.l) t.strong = new Map().set(t.f.hash, t.f).set(t.l.hash, t.l);`,
    ],
    ['key: key,', 'hash, $&'],
    ['module.exports.Table ', 'module.exports.add = add;\n$&'],
    [/t\.strong\.(set|delete)\(/g, 't.strong?.$1('],
    ['t.strong.size', '(t.strong ? $& : !t.f ? 0 : t.f === t.l ? 1 : 2)'],
    // A list of actors, such as `nearby` gives, stays a plain array until it is changed or walked
    // with `next`. A real table takes three objects an item, which a crowd's scripts keep across waits.
    [
      'const luaH_new = function(L) {',
      `const unfold = function(t) {
        const { handles } = t;
        t.handles = void 0;
        handles.forEach((handle, i) => luaH_setint(t, i + 1, new lobject.TValue(LUA_TLIGHTUSERDATA, handle)));
      };\n$&`,
    ],
    [
      'const getgeneric = function(t, hash) {',
      '$& if (t.handles && typeof hash === "number" && t.handles[hash - 1]) return new lobject.TValue(LUA_TLIGHTUSERDATA, t.handles[hash - 1]);',
    ],
    ['const luaH_getn = function(t) {', '$& if (t.handles) return t.handles.length;'],
    [/const luaH_set(int|from) = function.*/g, '$& if (t.handles) unfold(t);'],
    ['let keyO = L.stack[keyI];', '$& if (table.handles) unfold(table);'],
    // Few tables ever lose a key, and a second Map doubles the size of an empty one.
    ['this.dead_strong = new Map();', 'this.dead_strong = void 0;'],
    ['t.dead_strong.clear();', 't.dead_strong = void 0;'],
    ['t.dead_strong.set(', '(t.dead_strong ??= new Map()).set('],
    ['table.dead_strong.get(', 'table.dead_strong?.get('],
  ],
  'llex.js': [['ls.h.strong.get(', 'entryOf(ls.h, ']],
  // Every command is found through the `__index` of one metatable.
  'ltm.js': [
    [
      'const tm = ltable.luaH_getstr(events, ename);',
      'if (event === TMS.TM_INDEX && events.index) return events.index; $& if (event === TMS.TM_INDEX && !tm.ttisnil()) events.index = tm;',
    ],
  ],
  'lobject.js': [
    ['this.p = null;', `charge(${sizes.closure}); $&`],
    // Until V8 has optimised them, which takes thousands of scripts' starts, calls are most of the cost.
    [/this\.checktag\((\w+)\)/g, '(this.type === $1)'],
    [/this\.checktype\((\w+)\)/g, '((this.type & 15) === $1)'],
    [
      /^( +)(L\.stack\[newidx\])\.setfrom\((.*)\);/gm,
      '$1const to = $2, from = $3; to.type = from.type; to.value = from.value;',
    ],
  ],
  'lstate.js': [
    // A field that starts as NaN holds a boxed double for good.
    [/ = NaN;/g, ' = 0;'],
    ['this.nCcalls = 0;', '$& this.resumeDepth = this.extraspace = 0;'],
    // A field that is added later lives in an allocation of its own.
    ['this.c_ctx = null;', '$& this.extra = 0;'],
    ['this.mainthread = null;', '$& this.spares = []; this.spareJump = null;'],
    ['let ci = new CallInfo();', `let ci = L.l_G.spares.pop() ?? (charge(${sizes.frame}), new CallInfo());`],
    // V8 would put every array that is made in one place among the old objects, far from its thread.
    ['new Array(BASIC_STACK_SIZE);', 'BLANK_STACK.slice();'],
    ['class CallInfo {', 'const BLANK_STACK = new Array(BASIC_STACK_SIZE).fill(void 0); $&'],
    ['const stack_init = function(L1, L) {', `$& charge(${sizes.table * 4});`],
  ],
};

/** One of fengari's files, mended. It is still CommonJS. */
function patched(path: string): string {
  const file = basename(path);
  let code = readFileSync(path, 'utf8').replaceAll('typeof process', '"undefined"');
  for (const [from, to] of patches[file] ?? []) {
    const before = code;
    code = code.replace(from, to);
    if (code === before) throw new Error(`fengari's ${file} no longer holds ${String(from)}`);
  }
  // Lua in C is released without its assertions too.
  code = code.replace(/^( +)(lualib\.)?lua_assert\([^\n;]*\);/gm, '$1;');
  // `delete` leaves V8's fast paths, and fengari does it for every value that it pops.
  code = code.replace(/delete (\w+\.stack\[[^\]]+\]);/g, '$1 = void 0;');
  // What remains of these is in branches for Node, which are now dead.
  code = code.replace(/require\('(fs|os)'\)/g, 'undefined');
  const imports = [
    ['charge(', '{ charge, hashBytes }', 'fengari-meter.ts'],
    ['entryOf(', '{ entryOf }', 'fengari-tables.ts'],
    ['readField(', '{ readField }', 'fengari-tables.ts'],
    ['cFormat', 'cFormat', 'c-format.ts'],
  ].filter(([use]) => code.includes(use));
  return code.replace(
    '"use strict";',
    imports.map(([, name, ourFile]) => `const ${name} = require(${ours(ourFile)});\n`).join(''),
  );
}

/** Makes fengari fit for a worker: no Node paths, a memory meter, and mends for faults that scripts would meet. */
export function patchFengari(): Plugin {
  const folder = dirname(createRequire(import.meta.url).resolve('fengari'));
  const scopeOf = moduleRunner((path) => patched(join(folder, path)), meter);
  return {
    name: 'stagecue:patch-fengari',
    enforce: 'pre',
    load: {
      filter: { id: /[\\/]fengari[\\/]src[\\/]\w+\.js$/ },
      handler(id) {
        // Its files require each other in circles, which come out right only from its entry.
        scopeOf('./fengari.js');
        return toEsModule(foldConstants(patched(id), scopeOf(`./${basename(id)}`)));
      },
    },
  };
}
