// fengari ships no types. Its C API is typed where it is used, by LuaApi.
declare module 'fengari' {
  // oxlint-disable-next-line typescript/no-explicit-any
  type Functions = Record<string, (...args: any[]) => any>;
  export const lua: Functions;
  export const lauxlib: Functions;
  export const lualib: Functions;
}
