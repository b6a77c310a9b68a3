// fengari ships no types. Its C API is typed where it is used, by LuaApi.
declare module 'fengari' {
  // oxlint-disable-next-line typescript/no-explicit-any
  type Functions = Record<string, (...args: any[]) => any>;
  export const lua: Functions;
  export const lauxlib: Functions;
  export const lualib: Functions;
}

declare module 'fengari/src/lobject.js' {
  export const TValue: new (type: number, value: unknown) => { readonly type: number; readonly value: unknown };
}

declare module 'fengari/src/ltable.js' {
  export const Table: new (L: unknown) => import('./fengari-tables.ts').Table;
  /** Sets a key that the table does not have. It keeps both slots. */
  export function add(table: unknown, hash: unknown, key: unknown, value: unknown): void;
}

declare module 'fengari/src/ldo.js' {
  export function luaD_precall(L: unknown, at: number, results: number): boolean;
  export function luaD_throw(L: unknown, status: number): never;
  export function unroll(L: unknown, status: null): void;
}

declare module 'fengari/src/lvm.js' {
  export function luaV_execute(L: unknown): void;
}
