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
  export function luaH_new(L: unknown): { metatable: unknown; handles?: number[] };
  export function luaH_setfrom(L: unknown, table: unknown, key: unknown, value: unknown): void;
}

declare module 'fengari/src/ldo.js' {
  export function luaD_throw(L: unknown, status: number): never;
  export function unroll(L: unknown, status: null): void;
}

declare module 'fengari/src/lvm.js' {
  export function luaV_execute(L: unknown): void;
}
