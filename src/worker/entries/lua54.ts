import wasm from 'wasmoon/dist/glue.wasm?packed';
import { unpack } from '../engines/unpack.ts';
import { LuaEngine } from '../engines/lua/lua-engine.ts';
import { luaModules } from '../engines/lua/lua-modules.ts';
import { createWasmoon } from '../engines/lua/wasmoon-api.ts';
import { serve } from '../serve.ts';

serve('lua', async (host) => new LuaEngine(await createWasmoon(host, await unpack(wasm)), host), luaModules);
