import { handleFields } from '../../../shared/actor-fields.ts';
import { replaceableMembers } from '../../../shared/replaceable-members.ts';
import { defaultLimits } from '../../../shared/values/limits.ts';
import { Meter } from '../../../shared/values/values.ts';
import type { Held, LuaApi, Native } from './lua-api.ts';
import type { LuaValues } from './lua-values.ts';
import actors from './prelude/actors.lua?raw';
import components from './prelude/components.lua?raw';
import control from './prelude/control.lua?raw';
import dialects from './prelude/dialects.lua?raw';
import globals from './prelude/globals.lua?raw';
import io from './prelude/io.lua?raw';
import library from './prelude/library.lua?raw';
import props from './prelude/props.lua?raw';

export interface Prelude extends Readonly<
  Record<'define' | 'start' | 'attach' | 'query' | 'envMetatable' | 'takeEnv' | 'tostring', Held>
> {
  /** The names of the globals and of the libraries' members. */
  readonly names: readonly string[];
}

/** Runs the prelude's files. They share one table, which starts out holding the natives. */
export function boot(lua: LuaApi, values: LuaValues, natives: Record<string, Native>): Prelude {
  const { main } = lua;
  values.push(main, { fields: [...handleFields], replaceableMembers: [...replaceableMembers] });
  for (const [name, native] of Object.entries(natives)) {
    lua.pushstring(main, name);
    lua.pushnative(main, native);
    lua.rawset(main, 1);
  }
  for (const text of [library, control, actors, props, globals, io, dialects, components]) {
    if (!lua.load(main, text, '=stagecue')) throw new Error(lua.tostring(main, -1));
    lua.pushvalue(main, 1);
    lua.call(main, 1, 0);
  }
  const push = (name: string): void => (lua.pushstring(main, name), lua.rawget(main, 1));
  const take = (name: string): Held => (push(name), lua.hold(main));
  push('names');
  const prelude = {
    define: take('define'),
    start: take('start'),
    attach: take('attach'),
    query: take('query'),
    envMetatable: take('envMetatable'),
    takeEnv: take('env'),
    tostring: take('showError'),
    names: values.read(main, 2, new Meter(defaultLimits)) as string[],
  };
  lua.settop(main, 0);
  return prelude;
}
