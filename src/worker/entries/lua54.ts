import wasm from 'wasmoon/dist/glue.wasm?packed';
import { unpack } from '../unpack.ts';
import { LuaEngine } from '../lua/lua-engine.ts';
import { luaModules } from '../lua/lua-modules.ts';
import { createWasmoon } from '../lua/wasmoon-api.ts';
import { serve } from '../serve.ts';

serve('lua', async (host) => new LuaEngine(await createWasmoon(host, await unpack(wasm)), host), luaModules);
