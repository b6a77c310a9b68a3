import type { StackFrame } from '../../../shared/protocol/debugging.ts';
import { describe } from '../../../shared/values/values.ts';
import { type Thread, Type } from './lua-api.ts';
import type { Running } from './lua-running.ts';

const LONGEST = 200;

/** Shows the value on top of the stack without running any of the script's code. */
function show({ lua, values, host }: Running, L: Thread): string {
  const top = lua.gettop(L);
  if (lua.type(L, top) === Type.nil) return 'nil';
  try {
    const name = (part: unknown): unknown =>
      typeof part === 'bigint'
        ? `<${host.nameOf(part)}>`
        : part instanceof Object && 'description' in part
          ? describe(part)
          : part;
    const value = values.read(L, top);
    const shown =
      typeof value === 'object' || typeof value === 'string'
        ? JSON.stringify(value, (_, part) => name(part))
        : String(name(value) as number);
    return shown.slice(0, LONGEST);
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    lua.settop(L, top);
    return 'a table';
  }
}

/** Reads the author's frames from within a hook, and leaves the innermost one's variables in the realm's state. */
export function readStack(engine: Running, L: Thread): StackFrame[] {
  const { lua, places, realm } = engine;
  const stack: StackFrame[] = [];
  lua.checkstack(L, 8);
  realm.pushState(L);
  lua.pushstring(L, 'locals');
  lua.newtable(L);
  const table = lua.gettop(L);
  for (let level = 0, frame; stack.length < 32 && (frame = places.frameAt(L, level)); level++) {
    const place = places.placeOf(frame);
    if (!place) continue;
    const locals = new Map<string, string>();
    const name = lua.inspect(L, level, (variable) => {
      if (!/^[a-z_]/i.test(variable) || variable === '_ENV') return;
      locals.set(variable, show(engine, L));
      if (stack.length) return;
      lua.pushstring(L, variable);
      lua.pushvalue(L, -2);
      lua.rawset(L, table);
    });
    stack.push({ ...place, name, locals: [...locals] });
  }
  lua.rawset(L, -3);
  lua.settop(L, -2);
  return stack;
}
