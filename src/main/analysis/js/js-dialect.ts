import type { Dialect } from '../meaning/outline.ts';

const words = (text: string): string[] => text.split(/\s+/);

export const jsDialect: Dialect = {
  name: 'JavaScript',
  declaration: 'let',
  globals:
    words(`self console globalThis undefined NaN Infinity Object Function Array Number Boolean String Symbol BigInt
    JSON Math Date Reflect Proxy Promise RegExp Map Set WeakMap WeakSet Iterator Error EvalError RangeError
    ReferenceError SyntaxError TypeError URIError AggregateError InternalError ArrayBuffer DataView Int8Array Uint8Array
    Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array Float16Array Float32Array Float64Array BigInt64Array
    BigUint64Array parseInt parseFloat isNaN isFinite encodeURI encodeURIComponent decodeURI decodeURIComponent escape
    unescape eval performance setTimeout setInterval clearTimeout clearInterval queueMicrotask _R GetMeta isValid`),
  builtInModules: {},
  foreignNames: {
    True: '"true", in small letters',
    TRUE: '"true", in small letters',
    False: '"false", in small letters',
    FALSE: '"false", in small letters',
    None: '"null"',
    nil: '"null"',
    NULL: '"null"',
    math: '"Math", with a capital',
    end: '"}" to close a block',
    len: '".length", as in list.length',
    range: 'three parts to count: for (let i = 0; i < 4; i++)',
    str: 'String',
    tostring: 'String',
    int: 'Math.floor or Number',
    float: 'Number',
    tonumber: 'Number',
    not: '"!"',
    pi: 'Math.PI',
    PI: 'Math.PI',
    randint: 'Math.random',
    rand: 'Math.random',
    require: '"import"',
    println: 'print',
    printf: 'print',
    echo: 'print',
    puts: 'print',
    ...Object.fromEntries(
      words('document window').map((name) => [
        name,
        'commands here, such as print and say: a script cannot reach the page',
      ]),
    ),
    ...Object.fromEntries(
      words('abs ceil cos floor max min random round sin sqrt').map((name) => [name, `Math.${name}`]),
    ),
  },
  advice: [
    [
      /^TypeError: cannot (read|set) propert.* of (undefined|null)/i,
      'What stands before the dot or bracket has no value: check that it has been set, and that an index is below the length of its list',
    ],
    [
      /^TypeError: .*not a function$/,
      'Check the spelling of what is called here. A field, such as length, takes no brackets',
    ],
    [/^TypeError: .*not iterable/, 'Only a list can follow "of". To count, write: for (let i = 0; i < 4; i++)'],
    [
      /^ReferenceError: .*(not initialized|before initialization)/,
      'It is used before its definition has run: move the definition up',
    ],
    [
      /^(Range|Internal)Error: stack overflow$/,
      'A function keeps calling itself: give it a case in which it returns without doing so',
    ],
  ],
};
