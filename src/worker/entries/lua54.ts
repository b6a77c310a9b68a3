import wasm from 'wasmoon/dist/glue.wasm?base64';
import { fromBase64 } from '../base64.ts';
import { LuaEngine } from '../lua/lua-engine.ts';
import { luaModules } from '../lua/lua-modules.ts';
import { createWasmoon } from '../lua/wasmoon-api.ts';
import { serve } from '../serve.ts';

serve('lua', async (host) => new LuaEngine(await createWasmoon(host, fromBase64(wasm)), host), luaModules);
