// A table of functions takes only those that come from WebAssembly, so each of ours goes through a small module.
// It imports the function as `f.f`, and exports `f`.

const I32 = 0x7f;
const Section = { types: 1, imports: 2, functions: 3, exports: 7, code: 10 };
const Op = {
  if: 0x04,
  end: 0x0b,
  return: 0x0f,
  call: 0x10,
  get: 0x20,
  tee: 0x22,
  constant: 0x41,
  less: 0x48,
  subtract: 0x6b,
};
const NO_RESULT = 0x40;

/** Every list here is shorter than 128, so its length takes one byte. */
const list = (...items: (number | number[])[]): number[] => [items.length, ...items.flat()];
const name = (letter: string): number[] => list(letter.charCodeAt(0));
const type = (arity: number, returns: boolean): number[] => [
  0x60,
  ...list(...Array<number>(arity).fill(I32)),
  ...(returns ? list(I32) : list()),
];
const importing = (letter: string, typeIndex: number): number[] => [...name('f'), ...name(letter), 0, typeIndex];
const exporting = (index: number): number[] => list([...name('f'), 0, index]);

function assemble(...sections: [id: number, bytes: number[]][]): WebAssembly.Module {
  const body = sections.flatMap(([id, bytes]) => [id, ...list(...bytes)]);
  return new WebAssembly.Module(new Uint8Array([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, ...body]));
}

/** Exports the function as it is. */
export const plainAdapter = (arity: number, returns: boolean): WebAssembly.Module =>
  assemble(
    [Section.types, list(type(arity, returns))],
    [Section.imports, list(importing('f', 0))],
    [Section.exports, exporting(0)],
  );

/**
 * Exports `n = f(L); return n < 0 ? lua_yieldk(L, 0, 0, -n) : n`, and imports `lua_yieldk` as `f.y`.
 * A yield is an exception, which costs by the frame that it unwinds, and most for one of JavaScript.
 * Without this, a command takes its worker 1.3 times as long.
 */
export function yieldingAdapter(): WebAssembly.Module {
  const [L, n] = [0, 1];
  const zero = [Op.constant, 0];
  const code = [
    list([1, I32]),
    [Op.get, L, Op.call, 0, Op.tee, n, ...zero, Op.less, Op.if, NO_RESULT],
    [Op.get, L, ...zero, ...zero, ...zero, Op.get, n, Op.subtract, Op.call, 1, Op.return, Op.end],
    [Op.get, n, Op.end],
  ].flat();
  return assemble(
    [Section.types, list(type(1, true), type(4, true))],
    [Section.imports, list(importing('f', 0), importing('y', 1))],
    [Section.functions, list(0)],
    [Section.exports, exporting(2)],
    [Section.code, list(list(...code))],
  );
}
