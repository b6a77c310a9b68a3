import { createFengari } from '../lua/fengari-api.ts';
import { LuaEngine } from '../lua/lua-engine.ts';
import { luaModules } from '../lua/lua-modules.ts';
import { serve } from '../serve.ts';

serve('lua', (host) => new LuaEngine(createFengari(host), host), luaModules);
